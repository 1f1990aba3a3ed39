package waypost.management.brand;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Locale;
import waypost.core.http.Problem;
import waypost.core.storage.Key;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;

/** Holds brands to their monthly links, approximately. See {@link SharedCounter}. */
public final class LinkQuota {
    private final SharedCounters counters;
    private final Clock clock;

    public LinkQuota(Tables tables, Clock clock) {
        this.counters = new SharedCounters(tables, clock);
        this.clock = clock;
    }

    /** Whether this many more links fit the brand's quota for the month, in its own time zone. */
    public boolean hasRoomFor(Brand brand, long links) {
        return brand.linksPerMonth() == null || counter(brand).total() + links <= brand.linksPerMonth();
    }

    public void check(Brand brand, long links) {
        if (!hasRoomFor(brand, links)) {
            throw overQuota(brand, requireNonNull(brand.linksPerMonth()));
        }
    }

    /**
     * Sets how many of this month's links a job takes, or refuses if they do not fit. It is safe to repeat, and a lower
     * number gives the rest back.
     */
    public void reserve(Brand brand, String jobId, long links) {
        Long quota = brand.linksPerMonth();
        if (quota != null && !counter(brand).setShare(jobId, links, quota)) {
            throw overQuota(brand, quota);
        }
    }

    private Problem overQuota(Brand brand, long quota) {
        long left = Math.max(0, quota - counter(brand).total());
        return Problem.tooMany(
                "quota_exceeded",
                String.format(Locale.ROOT, "The brand may make %,d links a month, and has %,d left.", quota, left),
                Duration.between(clock.instant(), monthEnd(brand)));
    }

    /** Counts links that were made. Only a brand with a quota is counted. */
    public void count(Brand brand, long links) {
        if (brand.linksPerMonth() != null) {
            counter(brand).add(links, brand.linksPerMonth());
        }
    }

    private SharedCounter counter(Brand brand) {
        Key key = TableName.CONTROL.key("quota#" + brand.id(), month(brand).toString());
        return counters.get(key.partition(), key, monthEnd(brand).plus(Duration.ofDays(1)), Instant.EPOCH);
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
