package waypost.bulk.linkfile;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.bulk.sheet.Cells;
import waypost.core.http.Problem;
import waypost.management.job.JobSpec;

/** Reads times as shorteners and spreadsheets write them. One without an offset is in the brand's zone. */
public record ImportDates(ZoneId zone, JobSpec.@Nullable DateOrder order) {
    private static final Pattern SHAPE = Pattern.compile(
            "(?:[A-Z]{3},? (?=\\d\\d? [A-Z]|[A-Z]))?(?<day>.{6,20}?)"
                    + "(?:(?:T|,? )(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?<fraction>\\.\\d{1,9})?)?(?: ?(?<half>[AP])M)?"
                    + " ?(?<utc>Z|UTC|GMT)?(?<offset>[+-]\\d\\d(?::?\\d\\d)?)?(?: UTC| \\(.*\\))?)?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern NUMBERS = Pattern.compile("(\\d{1,4})[-/.](\\d\\d?)[-/.](\\d{1,4})");
    private static final List<DateTimeFormatter> WITH_MONTH_NAME = Stream.of(
                    "d MMM uuuu", "d MMMM uuuu", "d-MMM-uuuu", "d-MMM-uu", "MMM d[,] uuuu", "MMMM d[,] uuuu")
            .map(pattern -> new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT))
            .toList();
    private static final Pattern YEAR_LAST =
            Pattern.compile("(0?[1-9]|[12]\\d|3[01])([-/.])(0?[1-9]|[12]\\d|3[01])\\2(?:\\d{4}|\\d\\d)(?:[T,\\h].*)?");

    /** Seconds or milliseconds, from 2001 to 2286. A data frame adds a fraction. */
    private static final Pattern UNIX_TIME = Pattern.compile("[1-9]\\d{9}(\\d{3})?(\\.\\d{1,9})?");

    private static final int MONTHS = 12;

    /** In either order. */
    private record DayAndMonth(int first, int second) {}

    /** Whether a text may be a date with its day or with its month first. */
    static boolean isInDoubt(String text) {
        return leadingNumbers(text)
                .filter(two -> two.first() != two.second() && Math.max(two.first(), two.second()) <= MONTHS)
                .isPresent();
    }

    /** The order of a date that can have only one, such as 13/02/2024. */
    static Optional<JobSpec.DateOrder> orderShownBy(String text) {
        return leadingNumbers(text)
                .filter(two ->
                        Math.min(two.first(), two.second()) <= MONTHS && Math.max(two.first(), two.second()) > MONTHS)
                .map(two -> two.first() > MONTHS ? JobSpec.DateOrder.DMY : JobSpec.DateOrder.MDY);
    }

    private static Optional<DayAndMonth> leadingNumbers(String text) {
        Matcher date = YEAR_LAST.matcher(text);
        return date.matches()
                ? Optional.of(new DayAndMonth(number(date.group(1)), number(date.group(3))))
                : Optional.empty();
    }

    public Instant parse(String field, String text) {
        if (UNIX_TIME.matcher(text).matches()) {
            String whole = text.split("\\.", 2)[0];
            long number = Long.parseLong(whole);
            return whole.length() > 10 ? Instant.ofEpochMilli(number) : Instant.ofEpochSecond(number);
        }
        Matcher parts = SHAPE.matcher(text.replace('\u202f', ' ').replace('\u00a0', ' '));
        try {
            if (parts.matches()) {
                LocalDate day = day(field, parts.group("day"));
                if (day.getYear() >= 1990 && day.getYear() < 9999) {
                    return day.atTime(time(parts)).atZone(zoneOf(parts)).toInstant();
                }
            }
        } catch (DateTimeException unreadable) {
            // Refused below, with the same advice.
        }
        throw Problem.invalid(
                field, "'" + Cells.excerpt(text) + "' is no date; write it as 2026-01-31 or 2026-01-31T19:00:00Z");
    }

    private LocalDate day(String field, String text) {
        Matcher numbers = NUMBERS.matcher(text);
        if (!numbers.matches()) {
            return WITH_MONTH_NAME.stream()
                    .flatMap(format -> named(text, format).stream())
                    .findFirst()
                    .orElseThrow(() -> new DateTimeException(text));
        }
        int first = Integer.parseInt(numbers.group(1));
        int second = Integer.parseInt(numbers.group(2));
        int third = Integer.parseInt(numbers.group(3));
        if (numbers.group(1).length() > 2) {
            return LocalDate.of(first, second, third);
        } else if (order == null && first != second && first <= MONTHS && second <= MONTHS) {
            throw Problem.invalid(
                    field,
                    "'" + text
                            + "' could be day or month first, and the file's other dates do not settle it; import it again, choosing the date order: day first (dmy) or month first (mdy)");
        }
        int year = third < 100 ? 2000 + third : third;
        boolean dayFirst = order == null ? first > MONTHS : order == JobSpec.DateOrder.DMY;
        return dayFirst ? LocalDate.of(year, second, first) : LocalDate.of(year, first, second);
    }

    private static Optional<LocalDate> named(String text, DateTimeFormatter format) {
        try {
            return Optional.of(LocalDate.parse(text, format));
        } catch (DateTimeException other) {
            return Optional.empty();
        }
    }

    private static LocalTime time(Matcher parts) {
        int hour = number(parts.group("hour"));
        String half = parts.group("half");
        if (half != null) {
            hour = hour % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
        }
        String nanos = (requireNonNullElse(parts.group("fraction"), ".") + "000000000").substring(1, 10);
        return LocalTime.of(hour, number(parts.group("minute")), number(parts.group("second")), number(nanos));
    }

    private ZoneId zoneOf(Matcher parts) {
        if (parts.group("offset") != null) {
            return ZoneOffset.of(parts.group("offset"));
        }
        return parts.group("utc") != null || parts.group().endsWith("UTC") ? ZoneOffset.UTC : zone;
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
