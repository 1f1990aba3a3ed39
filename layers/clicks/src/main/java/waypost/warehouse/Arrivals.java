package waypost.warehouse;

import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import waypost.storage.Item;
import waypost.storage.Key;
import waypost.storage.Query;
import waypost.storage.TableName;
import waypost.storage.Tables;
import waypost.token.Tokens;

/** Tells the daily close which days have a log, and when a log has grown, so that it never has to list the files. */
public final class Arrivals {
    private static final String DAYS = "log-days";

    /** {@code mark} is new with each file. It is random, so that it changes even if two writes swap places. */
    public record Latest(LocalDate day, String mark, Instant at) {}

    private final Tables tables;
    private final Clock clock;

    public Arrivals(Tables tables, Clock clock) {
        this.tables = tables;
        this.clock = clock;
    }

    /** Called once a file of the click log is stored, and again if its batch is retried. */
    public void announce(LocalDate day) {
        tables.put(Item.of(key(day), new Latest(day, Tokens.random(12), clock.instant())));
    }

    /** One for every day that has a log, oldest first. */
    public List<Latest> all() {
        return tables.queryAll(Query.of(TableName.COUNTS, DAYS))
                .map(item -> item.read(Latest.class))
                .toList();
    }

    /** Empty for a day without a log. */
    public String markOf(LocalDate day) {
        return tables.get(key(day)).map(item -> item.read(Latest.class).mark()).orElse("");
    }

    private static Key key(LocalDate day) {
        return TableName.COUNTS.key(DAYS, day.toString());
    }
}
