package waypost.cli.command;

import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.function.Consumer;
import java.util.function.Supplier;
import picocli.CommandLine;
import waypost.cli.client.Failure;
import waypost.core.json.Times;

/** A time as people type it: {@code 7d}, {@code 2027-01-31}, {@code 2027-01-31 19:00}, or RFC 3339. */
public sealed interface When {
    record Exact(Instant time) implements When {}

    record Day(LocalDate date) implements When {}

    record Local(LocalDateTime time) implements When {}

    record Relative(Duration length) implements When {}

    static When parse(String text) {
        String time = text.strip().replaceFirst(" ", "T");
        try {
            if (time.matches("\\d{1,5}[mhdw]")) {
                long amount = Long.parseLong(time.substring(0, time.length() - 1));
                return new Relative(
                        switch (time.charAt(time.length() - 1)) {
                            case 'm' -> Duration.ofMinutes(amount);
                            case 'h' -> Duration.ofHours(amount);
                            case 'd' -> Duration.ofDays(amount);
                            default -> Duration.ofDays(7 * amount);
                        });
            } else if (time.matches("\\d{4}-\\d\\d-\\d\\d")) {
                return new Day(LocalDate.parse(time));
            }
            return time.matches("\\d{4}-.*T[0-9:.]+")
                    ? new Local(LocalDateTime.parse(time))
                    : new Exact(Times.parse(time));
        } catch (DateTimeException e) {
            throw new CommandLine.TypeConversionException(
                    "'" + text
                            + "' is not a time. Use 2027-01-31, '2027-01-31 19:00', 2027-01-31T19:00:00+05:30, or a length: 90m, 12h, 7d, 2w");
        }
    }

    /** {@code warn} is told which was taken of two times that a clock change gives one name. */
    default Instant past(Clock clock, Supplier<ZoneId> zone, Consumer<String> warn) {
        return resolve(clock, zone, warn, -1);
    }

    default Instant future(Clock clock, Supplier<ZoneId> zone, Consumer<String> warn) {
        return resolve(clock, zone, warn, 1);
    }

    private Instant resolve(Clock clock, Supplier<ZoneId> zone, Consumer<String> warn, int direction) {
        return switch (this) {
            case Exact(Instant time) -> time;
            case Day(LocalDate date) -> date.atStartOfDay(zone.get()).toInstant();
            case Local(LocalDateTime time) -> inZone(time, zone.get(), warn);
            case Relative(Duration length) ->
                clock.instant().truncatedTo(ChronoUnit.SECONDS).plus(length.multipliedBy(direction));
        };
    }

    private static Instant inZone(LocalDateTime time, ZoneId zone, Consumer<String> warn) {
        ZoneOffsetTransition change = zone.getRules().getTransition(time);
        String typed = time.toLocalDate() + " " + time.toLocalTime();
        if (change != null && change.isGap()) {
            throw Failure.invalid("There is no %s in %s: the clocks go from %s to %s. Choose another time."
                    .formatted(
                            typed,
                            zone,
                            change.getDateTimeBefore().toLocalTime(),
                            change.getDateTimeAfter().toLocalTime()));
        } else if (change != null) {
            warn.accept("%s comes twice in %s, as the clocks go back. The first is used; for the second, write %s."
                    .formatted(
                            typed,
                            zone,
                            DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atOffset(change.getOffsetAfter()))));
        }
        return time.atZone(zone).toInstant();
    }
}
