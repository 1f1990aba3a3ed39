package waypost.manage.report;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.Dimension;
import waypost.core.http.Problem;
import waypost.core.json.Times;
import waypost.management.api.Call;
import waypost.management.api.Operation;
import waypost.management.api.RecordFields;

/** The query parameters that the statistics routes share. */
record StatsParameters(Call call, Instant now) {
    private static final String SEGMENT = "segment:";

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
        return declareSeries(operation)
                .query("groupBy", GroupBy.class, "What to group clicks by. It widens the range to whole quarter hours");
    }

    static Operation declareCampaignReport(Operation operation) {
        return declareSeries(operation)
                .query(
                        "groupBy",
                        "What to group clicks by: segment:NAME, or one of "
                                + String.join(", ", RecordFields.enumNames(GroupBy.class))
                                + ", which widen the range to whole quarter hours")
                .query(
                        "exact",
                        Boolean.class,
                        "true always asks the warehouse, and may answer 202; false never does. If absent, a split or a reminder decides");
    }

    private static Operation declareSeries(Operation operation) {
        return declareRange(operation)
                .query("interval", Interval.class, "The width of the series' points, or day if absent");
    }

    ReportQuery reportQuery() {
        return reportQuery(dimension());
    }

    RateRequest rateRequest() {
        String segment = call.query("groupBy")
                .filter(text -> text.regionMatches(true, 0, SEGMENT, 0, SEGMENT.length()))
                .map(text -> text.substring(SEGMENT.length()))
                .orElse(null);
        Boolean exact = call.queryFlag("exact").orElse(null);
        if (segment != null && Boolean.FALSE.equals(exact)) {
            throw Problem.invalid("exact", "a segment's figures are always exact, so leave this out");
        }
        return new RateRequest(reportQuery(segment == null ? dimension() : null), segment, exact, wantsCsv(), now);
    }

    private @Nullable Dimension dimension() {
        return call.queryEnum("groupBy", GroupBy.class)
                .map(group -> Dimension.valueOf(group.name()))
                .orElse(null);
    }

    private ReportQuery reportQuery(@Nullable Dimension groupBy) {
        return new ReportQuery(
                time("from").orElse(null),
                to(),
                call.queryEnum("interval", Interval.class).orElse(Interval.DAY),
                zone(),
                groupBy);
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
