package waypost.management.brand;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.core.http.Problem;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Sleeper;
import waypost.core.storage.StorageException;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;
import waypost.core.storage.Write;

/** A rate of write units that all environments keep together, by booking one stretch of time after another in an item. */
final class SharedPace {
    /** Time that nobody booked may be used at once, up to this much. */
    static final Duration BURST = Duration.ofMillis(250);

    private static final Logger LOG = LoggerFactory.getLogger(SharedPace.class);
    private static final int MAX_ATTEMPTS = 25;
    private static final long LONGEST_PAUSE_MILLIS = 250;

    private record Booked(@JsonProperty("until") Instant until) implements Stored {}

    private final String name;
    private final long unitsPerSecond;
    private final Tables tables;
    private final Clock clock;
    private final Sleeper sleeper;

    SharedPace(String name, long unitsPerSecond, Tables tables, Clock clock, Sleeper sleeper) {
        this.name = name;
        this.unitsPerSecond = unitsPerSecond;
        this.tables = tables;
        this.clock = clock;
        this.sleeper = sleeper;
    }

    Duration timeFor(long units) {
        return Duration.ofSeconds(units).dividedBy(unitsPerSecond);
    }

    /** Gives the start of the brand's next free stretch, or refuses if that is after {@code latestStart}. */
    Instant book(String brandId, long units, Instant latestStart) {
        Key key = TableName.SCRATCH.key("pace#" + brandId + "#" + name);
        try {
            for (int attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
                Optional<Instant> start = tryToBook(key, units, latestStart);
                if (start.isPresent()) {
                    return start.get();
                }
                long longest = Math.min(LONGEST_PAUSE_MILLIS, 10L << attempt);
                sleeper.sleep(Duration.ofMillis(Tokens.below(longest)));
            }
        } catch (StorageException e) {
            LOG.warn("A pace could not be booked, and this request keeps it alone", e);
            return clock.instant();
        }
        throw refusal(Duration.ZERO);
    }

    private Optional<Instant> tryToBook(Key key, long units, Instant latestStart) {
        Optional<Item> stored = tables.get(key);
        Instant earliest = clock.instant().minus(BURST);
        Instant start = stored.map(item -> item.read(Booked.class).until())
                .filter(earliest::isBefore)
                .orElse(earliest);
        if (start.isAfter(latestStart)) {
            throw refusal(Duration.between(clock.instant(), start));
        }
        Instant until = start.plus(timeFor(units));
        Item booked = Item.of(key, new Booked(until)).expiring(until.plus(Duration.ofHours(1)));
        return Optional.of(start)
                .filter(_ -> tables.write(Write.after(stored.map(Item::version).orElse(0L), booked)));
    }

    private Problem refusal(Duration backlog) {
        return Problem.tooMany(
                "rate_limited",
                "Too many of the brand's " + name + " are waiting to write. They store " + unitsPerSecond
                        + " links of 1 KB a second; a campaign job is faster.",
                Collections.max(List.of(backlog, Duration.ofSeconds(1))));
    }
}
