package waypost.manage.report;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.management.api.Warning;

/**
 * What a campaign's report has beyond any other. {@link Report} describes the fields.
 *
 * @param groups those that take the place of the report's own, if any do
 */
record Rates(
        ClickRate overall,
        @Nullable List<Report.Group> groups,
        @Nullable AbComparison test,
        List<Report.Send> sends,
        Report.@Nullable AllSends allSends,
        Instant asOf,
        List<Warning> warnings) {}
