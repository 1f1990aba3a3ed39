package waypost.rollup.edgelog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static waypost.rollup.edgelog.ViewerText.isDigits;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import waypost.clicks.count.CountReader;
import waypost.core.http.Percent;

/** One line's fields as text. What a click cannot do without is checked; what viewers control is only cleaned. */
final class LineFields {
    private static final int MAX_REQUEST_ID_LENGTH = 128;

    /** The line cannot be read. */
    static final class Invalid extends RuntimeException {
        Invalid(String reason) {
            super(reason, null, false, false);
        }

        String reason() {
            return requireNonNull(getMessage());
        }
    }

    private final Layout layout;
    private final String[] cells;

    LineFields(Layout layout, String[] cells) {
        this.layout = layout;
        this.cells = cells;
    }

    EdgeLine decode(RepeatedValues repeated) {
        return new EdgeLine(
                time(),
                requestId(),
                required(Field.ADDRESS),
                repeated.methods.decode(required(Field.METHOD)),
                required(Field.HOST),
                path(),
                status(),
                "Redirect".equals(optional(Field.RESULT)),
                repeated.agents.decode(agent()),
                repeated.referrers.decode(optional(Field.REFERRER)),
                repeated.countries.decode(optional(Field.COUNTRY)),
                asn(),
                repeated.requestNotes.decode(marked("c")),
                repeated.responseNotes.decode(marked("v")));
    }

    private Instant time() {
        String milliseconds = optional(Field.MILLISECONDS);
        String seconds = optional(Field.SECONDS);
        try {
            Instant time;
            if (milliseconds != null) {
                time = Instant.ofEpochMilli(Long.parseLong(milliseconds));
            } else if (seconds != null) {
                time = fromSeconds(seconds);
            } else {
                time = LocalDate.parse(required(Field.DATE))
                        .atTime(LocalTime.parse(required(Field.TIME)))
                        .toInstant(ZoneOffset.UTC);
            }
            if (time.isBefore(CountReader.EARLIEST) || !time.isBefore(CountReader.LATEST)) {
                throw new Invalid("the time is out of range");
            }
            return time;
        } catch (DateTimeException | NumberFormatException e) {
            throw new Invalid("the time is neither epoch milliseconds nor YYYY-MM-DD and HH:MM:SS");
        }
    }

    private static Instant fromSeconds(String decimal) {
        int point = decimal.indexOf('.');
        String whole = point < 0 ? decimal : decimal.substring(0, point);
        String fraction = (point < 0 ? "" : decimal.substring(point + 1)) + "000";
        if (whole.length() > 11 || !isDigits(whole) || !isDigits(fraction)) {
            throw new Invalid("timestamp is not in epoch seconds");
        }
        return Instant.ofEpochMilli(Long.parseLong(whole) * 1000 + Integer.parseInt(fraction, 0, 3, 10));
    }

    private String requestId() {
        String id = required(Field.REQUEST_ID);
        if (id.length() > MAX_REQUEST_ID_LENGTH) {
            throw new Invalid("x-edge-request-id is longer than 128 characters");
        }
        return id;
    }

    /** The log encodes what was on the wire, which the browser had encoded already. A real-time path has its query. */
    private String path() {
        String path = required(Field.PATH);
        int query = path.indexOf('?');
        return Percent.decode(Percent.decode(query < 0 ? path : path.substring(0, query)));
    }

    private int status() {
        String status = required(Field.STATUS);
        if (status.length() > 3 || !isDigits(status)) {
            throw new Invalid("sc-status is not an HTTP status");
        }
        return Integer.parseInt(status);
    }

    /** Encoded once. */
    private String agent() {
        String logged = requireNonNullElse(optional(Field.AGENT), "");
        // Legacy logs up to 2019 encoded agents twice.
        boolean twice = optional(Field.DATE) != null && logged.contains("%2520") && !logged.contains("%20");
        return twice ? Percent.decode(logged) : logged;
    }

    private @Nullable Long asn() {
        String asn = optional(Field.ASN);
        return asn != null && asn.length() <= 10 && isDigits(asn) ? Long.valueOf(asn) : null;
    }

    /** An edge function's value, told by its first letter rather than by its column. */
    private @Nullable String marked(String marker) {
        String value = optional(Field.REQUEST_DATA);
        if (value == null || !value.startsWith(marker)) {
            value = optional(Field.RESPONSE_DATA);
        }
        return value != null && value.startsWith(marker) ? value : null;
    }

    private String required(Field field) {
        String value = optional(field);
        if (value == null) {
            throw new Invalid(field.label() + " is missing");
        }
        return value;
    }

    private @Nullable String optional(Field field) {
        return layout.valueOf(field, cells);
    }
}
