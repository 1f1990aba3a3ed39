package waypost.clicks.log;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Query;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;

/** Tells the daily close which days have a log, and when a log has grown, so that it never has to list the files. */
public final class LogVersions {
    private static final String DAYS = "log-days";

    /** {@code version} changes with each file that is added to the day's log. It is random, so it changes even if two writes swap places. */
    public record Latest(
            @JsonProperty("day") LocalDate day,
            @JsonProperty("mark") String version,
            @JsonProperty("at") Instant at) implements Stored {}

    private final Tables tables;
    private final Clock clock;

    public LogVersions(Tables tables, Clock clock) {
        this.tables = tables;
        this.clock = clock;
    }

    /** Called once a file of the click log is stored, and again if its batch is retried. */
    public void renew(LocalDate day) {
        tables.put(Item.of(key(day), new Latest(day, Tokens.random(12), clock.instant())));
    }

    /** One for every day that has a log, oldest first. */
    public List<Latest> all() {
        return tables.queryAll(Query.of(TableName.COUNTS, DAYS))
                .map(item -> item.read(Latest.class))
                .toList();
    }

    /** Empty for a day without a log. */
    public String versionOf(LocalDate day) {
        return tables.get(key(day))
                .map(item -> item.read(Latest.class).version())
                .orElse("");
    }

    private static Key key(LocalDate day) {
        return TableName.COUNTS.key(DAYS, day.toString());
    }
}
