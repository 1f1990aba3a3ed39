package waypost.manage.report;

import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;

/** The width of a series' points, on the clock of a time zone. A day with a clock change has 23 or 25 hours. */
public enum Interval {
    MINUTE(ChronoUnit.MINUTES, Duration.ofMinutes(1)),
    HOUR(ChronoUnit.HOURS, Duration.ofMinutes(30)),
    DAY(ChronoUnit.DAYS, Duration.ofHours(12));

    private final ChronoUnit unit;
    private final long stepSeconds;

    /** @param step shorter than any interval of this kind, whatever the clocks do */
    Interval(ChronoUnit unit, Duration step) {
        this.unit = unit;
        this.stepSeconds = step.toSeconds();
    }

    ChronoUnit unit() {
        return unit;
    }

    ZonedDateTime startOf(ZonedDateTime time) {
        // Where clocks go back over midnight, a day still starts only once.
        return this == DAY ? time.toLocalDate().atStartOfDay(time.getZone()) : time.truncatedTo(unit);
    }

    ZonedDateTime startAfter(ZonedDateTime start) {
        ZonedDateTime probe = start;
        do {
            probe = probe.plusSeconds(stepSeconds);
        } while (!startOf(probe).isAfter(start));
        return startOf(probe);
    }
}
