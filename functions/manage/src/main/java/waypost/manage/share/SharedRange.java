package waypost.manage.share;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Optional;
import waypost.clicks.count.Quarter;
import waypost.core.http.Problem;
import waypost.manage.report.Interval;

/** The ranges that a shared report offers. Their starts are rounded, so that everyone asks the same few questions. */
enum SharedRange {
    @JsonProperty("1h")
    HOUR("1h", "1 hour", Interval.MINUTE),
    @JsonProperty("24h")
    DAY("24h", "24 hours", Interval.HOUR),
    @JsonProperty("7d")
    WEEK("7d", "7 days", Interval.DAY),
    @JsonProperty("30d")
    MONTH("30d", "30 days", Interval.DAY),
    @JsonProperty("all")
    ALL("all", "All time", Interval.DAY);

    final String text;
    final String label;
    final Interval interval;

    SharedRange(String text, String label, Interval interval) {
        this.text = text;
        this.label = label;
        this.interval = interval;
    }

    static SharedRange parse(String text) {
        return Arrays.stream(values())
                .filter(range -> range.text.equals(text))
                .findFirst()
                .orElseThrow(() -> Problem.invalid("range", "use 1h, 24h, 7d, 30d or all"));
    }

    /** A tag or folder is a warehouse query, which is billed by the days that it reads. */
    static SharedRange defaultFor(ShareSubject subject) {
        return switch (subject.kind()) {
            case LINK, CAMPAIGN -> ALL;
            case TAG, FOLDER -> MONTH;
        };
    }

    Optional<Instant> start(Instant now, ZoneId zone) {
        return switch (this) {
            case HOUR -> Optional.of(Quarter.of(now.minus(Duration.ofHours(1))).start());
            case DAY -> Optional.of(Quarter.of(now.minus(Duration.ofDays(1))).start());
            case WEEK -> Optional.of(firstOfDays(7, now, zone));
            case MONTH -> Optional.of(firstOfDays(30, now, zone));
            case ALL -> Optional.empty();
        };
    }

    private static Instant firstOfDays(int days, Instant now, ZoneId zone) {
        return now.atZone(zone)
                .toLocalDate()
                .minusDays(days - 1)
                .atStartOfDay(zone)
                .toInstant();
    }
}
