package waypost.manage.report;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.Dimension;
import waypost.core.http.Problem;
import waypost.core.json.Times;
import waypost.management.api.Call;
import waypost.management.api.Operation;

/** The query parameters that the statistics routes share. */
record StatsParameters(Call call, Instant now) {
    enum Format {
        JSON,
        CSV
    }

    enum GroupBy {
        CITY,
        COUNTRY,
        DEVICE,
        OS,
        BROWSER,
        REFERRER,
        VARIANT
    }

    static Operation declareRange(Operation operation) {
        return operation
                .query("from", "An RFC 3339 time, or a date, which starts at midnight in tz. All time if absent")
                .query("to", "Likewise, and not included. Now if absent")
                .query("tz", "An IANA time zone, or the brand's if absent")
                .query("format", Format.class, "json if absent, unless the request accepts only text/csv")
                .givesFile("text/csv");
    }

    static Operation declareReport(Operation operation) {
        return declareRange(operation)
                .query("interval", Interval.class, "The width of the series' points, or day if absent")
                .query("groupBy", GroupBy.class, "What to group clicks by. It widens the range to whole quarter hours");
    }

    ReportQuery reportQuery() {
        return new ReportQuery(
                time("from").orElse(null),
                to(),
                call.queryEnum("interval", Interval.class).orElse(Interval.DAY),
                zone(),
                call.queryEnum("groupBy", GroupBy.class)
                        .map(group -> Dimension.valueOf(group.name()))
                        .orElse(null));
    }

    Span span() {
        return new Span(time("from").orElse(CountReader.EARLIEST), to());
    }

    boolean wantsCsv() {
        return call.queryEnum("format", Format.class)
                .map(format -> format == Format.CSV)
                .orElseGet(() -> call.request()
                        .header("accept")
                        .filter(type -> type.matches("(?i)text/csv[^,]*"))
                        .isPresent());
    }

    /** By default the range includes this minute, and one that has yet to start is merely empty. */
    private Instant to() {
        return time("to")
                .orElseGet(() -> time("from").filter(now::isBefore).orElse(now).plusMillis(1));
    }

    private ZoneId zone() {
        try {
            return withPlus("tz").map(ZoneId::of).orElse(call.brand().timeZone());
        } catch (DateTimeException e) {
            throw Problem.invalid("tz", "use an IANA time zone, such as Asia/Kolkata");
        }
    }

    private Optional<Instant> time(String name) {
        try {
            return withPlus(name)
                    .map(text -> text.matches("\\d{4}-\\d\\d-\\d\\d")
                            ? LocalDate.parse(text).atStartOfDay(zone()).toInstant()
                            : Times.parse(text));
        } catch (DateTimeException e) {
            throw Problem.invalid(
                    name,
                    "use a date such as 2027-01-31, or an RFC 3339 time with its offset, such as 2027-01-31T19:00:00+05:30");
        }
    }

    /** A '+' that was not escaped arrives as a space. */
    private Optional<String> withPlus(String name) {
        return call.query(name).map(text -> text.replace(' ', '+'));
    }
}
