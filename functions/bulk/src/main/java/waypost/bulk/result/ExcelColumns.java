package waypost.bulk.result;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import waypost.bulk.sheet.Columns;
import waypost.management.job.JobSpec;
import waypost.management.text.Formulas;

/**
 * A result's columns as Excel should have them. Only Waypost's own can be times or counts: a customer file's are text,
 * whatever they look like. Excel's times have no zone, so a result with times gains a last column that names it.
 */
final class ExcelColumns {
    enum Kind {
        TEXT,
        COUNT,
        TIME
    }

    private static final String ZONE = "time_zone";
    private static final Map<String, Kind> OF_LINKS = Map.of(
            "created_at", Kind.TIME, "expires_at", Kind.TIME, "earlier_clicks", Kind.COUNT, "max_clicks", Kind.COUNT);
    private static final Map<String, Kind> OF_CLICKS = Map.of("clicked_at", Kind.TIME);
    private static final Map<String, Kind> OF_TAPS =
            Map.of("clicks", Kind.COUNT, "first_click_at", Kind.TIME, "last_click_at", Kind.TIME);

    /** Excel keeps 15 digits of a number. */
    private static final int MAX_DIGITS = 15;

    private final ZoneId zone;
    private final List<String> header;
    private final List<Kind> kinds;
    private final boolean hasTimes;
    private final boolean isImportable;

    ExcelColumns(JobSpec spec, ZoneId zone, List<String> names) {
        Map<String, Kind> own = switch (spec) {
            case JobSpec.LinkExport _ -> OF_LINKS;
            case JobSpec.ClickExport _ -> OF_CLICKS;
            case JobSpec.TapExport taps when taps.tapped() -> OF_TAPS;
            default -> Map.of();
        };
        this.zone = zone;
        hasTimes = own.containsValue(Kind.TIME);
        isImportable = spec instanceof JobSpec.LinkExport;
        header = hasTimes ? new Columns(names).followedBy(List.of(ZONE)) : names;
        kinds = header.stream().map(name -> own.getOrDefault(name, Kind.TEXT)).toList();
    }

    List<String> header() {
        return header;
    }

    Kind kind(int column) {
        return kinds.get(column);
    }

    /** Each is a {@code String}, a {@code Long} or a {@code LocalDateTime}. */
    List<?> values(List<String> cells) {
        if (!hasTimes) {
            return cells;
        }
        List<Object> values = new ArrayList<>(header.size());
        for (int column = 0; column < cells.size(); column++) {
            String cell = cells.get(column);
            values.add(
                    switch (cell.isEmpty() ? Kind.TEXT : kinds.get(column)) {
                        case TEXT -> cell;
                        case COUNT -> cell.length() > MAX_DIGITS ? cell : Long.valueOf(cell);
                        case TIME -> time(Instant.parse(cell));
                    });
        }
        values.add(zone.getId());
        return values;
    }

    /** An import drops an apostrophe that could be guarding a formula, so one that is part of the text is doubled. */
    String inWorkbook(String text) {
        return isImportable && text.startsWith("'") ? Formulas.disarm(text) : text;
    }

    /** An hour comes twice when the clocks go back. An import takes the first, so the second needs its offset. */
    private Object time(Instant instant) {
        ZonedDateTime time = instant.truncatedTo(ChronoUnit.SECONDS).atZone(zone);
        return isImportable && !time.equals(time.withEarlierOffsetAtOverlap())
                ? DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time)
                : time.toLocalDateTime();
    }
}
