package waypost.manage.report;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.management.api.Warning;

/** What every report has, whatever it is about. {@link Report} describes the fields. */
record ClickReport(
        ReportQuery query,
        RangeCounts rows,
        Report.Period period,
        boolean isFinal,
        List<Report.Group> groups,
        Map<String, List<Report.Group>> breakdowns,
        List<TopLink> topLinks,
        Report.@Nullable Period previous,
        Instant asOf,
        List<Warning> warnings) {}
