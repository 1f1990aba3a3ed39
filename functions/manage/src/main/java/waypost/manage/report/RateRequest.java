package waypost.manage.report;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.clicks.warehouse.Grouping;

/**
 * What a campaign's report is asked beyond any other.
 *
 * @param segment the name of the one to group by
 * @param exact whether to ask the warehouse; none to ask it where the campaign has a split or a reminder
 * @param csv whether the answer is a file, which has no room for a test, sends or warnings
 */
public record RateRequest(
        ReportQuery query,
        @Nullable String segment,
        @Nullable Boolean exact,
        boolean csv,
        Instant now,
        Asker asker) {

    /** Whether the caller would rather ask again than go without the warehouse's figures. */
    boolean insists() {
        return segment != null || Boolean.TRUE.equals(exact);
    }

    boolean byVariant() {
        return Grouping.of(Grouping.Kind.VARIANT).equals(query.groupBy());
    }

    boolean showsTestAndSends() {
        return exact == null && (byVariant() || (query.groupBy() == null && !csv));
    }
}
