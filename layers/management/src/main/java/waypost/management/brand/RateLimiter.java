package waypost.management.brand;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import waypost.core.http.Problem;
import waypost.core.storage.Key;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;

/** Holds callers to a rate, approximately. See {@link SharedCounter}. */
public final class RateLimiter {
    private final SharedCounters counters;
    private final Clock clock;

    public RateLimiter(Tables tables, Clock clock) {
        this.counters = new SharedCounters(tables, clock);
        this.clock = clock;
    }

    public void take(Brand brand) {
        take(brand.id(), brand.requestsPerMinute(), ChronoUnit.MINUTES);
    }

    /** Counts a request by anyone who has a name, or refuses it until the next minute or hour starts. */
    public void take(String who, long limit, ChronoUnit window) {
        Instant now = clock.instant();
        Instant end = now.truncatedTo(window).plus(1, window);
        Key key = TableName.SCRATCH.key("rate#" + who + "#" + end.getEpochSecond());
        SharedCounter counter = counters.get(who, key, end, now);
        if (counter.total() >= limit) {
            String per = window == ChronoUnit.MINUTES ? "a minute" : "an hour";
            throw Problem.tooMany(
                    "rate_limited", "The limit is " + limit + " requests " + per + ".", Duration.between(now, end));
        }
        counter.add(1, limit);
    }
}
