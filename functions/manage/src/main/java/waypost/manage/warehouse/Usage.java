package waypost.manage.warehouse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import waypost.clicks.warehouse.Meter;
import waypost.management.api.Warning;

/** A brand's meter for a UTC month. It counts closed days only. */
public record Usage(
        String month,

        @JsonPropertyDescription("The clicks to bill, corrections included")
        long clicks,

        @JsonPropertyDescription("Taps that were no clicks, and are not billed")
        long bots,

        @JsonProperty("final")
        @JsonPropertyDescription("Whether the whole month is closed. Only a recount can change it then")
        boolean isFinal,

        @JsonPropertyDescription(
                "The last day of the month up to which every day is final. The totals may include later days")
        @Nullable
        String closedThrough,

        @JsonPropertyDescription(
                "Counted days that were closed before their log was due, have had lines since, or are being recounted")
        List<String> provisionalDays,

        @JsonPropertyDescription("Those of the clicks that fall on these days")
        long provisionalClicks,

        @JsonPropertyDescription("The closed days on which the brand had taps")
        List<Day> days,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Warning> warnings) {
    public record Day(
            String day,
            long clicks,
            long bots,

            @JsonPropertyDescription("When the day's first figures were entered")
            Instant closedAt,

            List<Correction> corrections) {
        private static Day of(List<Meter.Entry> revisions) {
            Meter.Entry last = revisions.getLast();
            return new Day(
                    last.day().toString(),
                    last.clicks(),
                    last.bots(),
                    revisions.getFirst().closedAt(),
                    revisions.stream()
                            .skip(1)
                            .map(entry -> new Correction(entry.revision(), entry.closedAt(), entry.clicksAdded()))
                            .toList());
        }
    }

    public record Correction(
            int revision,
            Instant at,

            @JsonPropertyDescription("Negative if clicks were taken away")
            long clicksAdded) {}

    static Usage of(YearMonth month, List<Meter.Entry> entries, NavigableMap<LocalDate, DayView> known) {
        List<Day> days = entries.stream()
                .collect(Collectors.groupingBy(Meter.Entry::day, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(Day::of)
                .toList();
        List<Day> provisional = days.stream()
                .filter(day -> Optional.ofNullable(known.get(LocalDate.parse(day.day())))
                        .filter(DayView::isSettled)
                        .isEmpty())
                .toList();
        Optional<LocalDate> through = closedThrough(month, known);
        return new Usage(
                month.toString(),
                days.stream().mapToLong(Day::clicks).sum(),
                days.stream().mapToLong(Day::bots).sum(),
                through.equals(Optional.of(month.atEndOfMonth())),
                through.map(LocalDate::toString).orElse(null),
                provisional.stream().map(Day::day).toList(),
                provisional.stream().mapToLong(Day::clicks).sum(),
                days,
                provisional.isEmpty() ? List.of() : List.of(warningOf(provisional)));
    }

    private static Warning warningOf(List<Day> provisional) {
        String days = provisional.stream().map(Day::day).collect(Collectors.joining(", "));
        return new Warning(
                "provisional_days",
                "The totals include " + days
                        + ", whose figures are not final: late taps or a recount may still correct them.");
    }

    /** A day without a log needs no close of its own, once the close has passed it. */
    private static Optional<LocalDate> closedThrough(YearMonth month, NavigableMap<LocalDate, DayView> known) {
        LocalDate reached = known.descendingMap().entrySet().stream()
                .filter(day -> day.getValue().isSettled())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(LocalDate.MIN);
        return month.atDay(1)
                .datesUntil(month.atEndOfMonth().plusDays(1))
                .takeWhile(day -> !day.isAfter(reached)
                        && Optional.ofNullable(known.get(day))
                                .map(DayView::isSettled)
                                .orElse(true))
                .max(Comparator.naturalOrder());
    }
}
