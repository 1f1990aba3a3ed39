package waypost.management.brand;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import waypost.core.http.Problem;
import waypost.core.storage.Key;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;

/** Holds callers to a rate, and brands to their monthly links, approximately. See {@link SharedCounter}. */
public final class Allowances {
    private static final int MAX_TALLIES = 50_000;

    private final Tables tables;
    private final Clock clock;
    private final Map<String, SharedCounter> tallies = new ConcurrentHashMap<>();

    public Allowances(Tables tables, Clock clock) {
        this.tables = tables;
        this.clock = clock;
    }

    public void takeRequest(Brand brand) {
        takeRequest(brand.id(), brand.requestsPerMinute(), ChronoUnit.MINUTES);
    }

    /** Counts a request by anyone who has a name, or refuses it until the next minute or hour starts. */
    public void takeRequest(String who, long limit, ChronoUnit window) {
        Instant now = clock.instant();
        Instant end = now.truncatedTo(window).plus(1, window);
        Key key = TableName.SCRATCH.key("rate#" + who + "#" + end.getEpochSecond());
        SharedCounter tally = tally("rate#" + who, key, end, now);
        if (tally.total() >= limit) {
            String per = window == ChronoUnit.MINUTES ? "a minute" : "an hour";
            throw Problem.tooMany(
                    "rate_limited", "The limit is " + limit + " requests " + per + ".", Duration.between(now, end));
        }
        tally.add(1, limit);
    }

    /** Whether this many more links fit the brand's quota for the month, in its own time zone. */
    public boolean hasRoomFor(Brand brand, long links) {
        return brand.linksPerMonth() == null || linkTally(brand).total() + links <= brand.linksPerMonth();
    }

    public void checkLinks(Brand brand, long links) {
        if (!hasRoomFor(brand, links)) {
            throw overQuota(brand, requireNonNull(brand.linksPerMonth()));
        }
    }

    /**
     * Sets how many of this month's links a job takes, or refuses if they do not fit. It is safe to repeat, and a lower
     * number gives the rest back.
     */
    public void reserveLinks(Brand brand, String jobId, long links) {
        Long quota = brand.linksPerMonth();
        if (quota != null && !linkTally(brand).setShare(jobId, links, quota)) {
            throw overQuota(brand, quota);
        }
    }

    private Problem overQuota(Brand brand, long quota) {
        long left = Math.max(0, quota - linkTally(brand).total());
        return Problem.tooMany(
                "quota_exceeded",
                String.format(Locale.ROOT, "The brand may make %,d links a month, and has %,d left.", quota, left),
                Duration.between(clock.instant(), monthEnd(brand)));
    }

    /** Counts links that were made. Only a brand with a quota is counted. */
    public void countLinks(Brand brand, long links) {
        if (brand.linksPerMonth() != null) {
            linkTally(brand).add(links, brand.linksPerMonth());
        }
    }

    private SharedCounter linkTally(Brand brand) {
        Key key = TableName.CONTROL.key("quota#" + brand.id(), month(brand).toString());
        return tally(key.partition(), key, monthEnd(brand).plus(Duration.ofDays(1)), Instant.EPOCH);
    }

    private SharedCounter tally(String name, Key key, Instant expiresAt, Instant settledAt) {
        if (tallies.size() > MAX_TALLIES) {
            tallies.clear();
        }
        return requireNonNull(tallies.compute(
                name,
                (_, old) -> old != null && old.isAt(key)
                        ? old
                        : new SharedCounter(tables, clock, key, expiresAt, settledAt)));
    }

    private YearMonth month(Brand brand) {
        return YearMonth.from(clock.instant().atZone(brand.timeZone()));
    }

    private Instant monthEnd(Brand brand) {
        return month(brand)
                .plusMonths(1)
                .atDay(1)
                .atStartOfDay(brand.timeZone())
                .toInstant();
    }
}
