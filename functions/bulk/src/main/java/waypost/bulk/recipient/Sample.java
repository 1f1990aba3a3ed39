package waypost.bulk.recipient;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import waypost.bulk.sheet.Cells;
import waypost.bulk.step.Chunk;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.upload.Claim;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.Route;
import waypost.core.routing.Os;
import waypost.core.routing.Viewer;
import waypost.core.stop.StopList;
import waypost.management.job.JobPlan;
import waypost.management.job.SampleRow;

/** Shows where a dry run's first rows would lead, by the redirect's own rules. */
final class Sample {
    private static final int ROWS = 5;
    private static final Viewer ANYONE = new Viewer(null, Os.OTHER, null);

    private Sample() {}

    /** {@code claims} are those of the rows that have no error, in order. */
    static List<SampleRow> of(Chunk chunk, Campaign campaign, List<Claim> claims) {
        Iterator<Claim> next = claims.iterator();
        Map<String, Link> byKey = new HashMap<>();
        List<SampleRow> sample = new ArrayList<>();
        for (PlannedRow row : chunk.rows().stream().limit(ROWS).toList()) {
            Map<String, String> values = usedCells(chunk.job().requirePlan().layout(), row);
            if (row.error() != null) {
                sample.add(new SampleRow(row.row(), values, null, null, row.error()));
                continue;
            }
            Link own = next.next().holderOrCandidate();
            String key = own.creation().recipientOrUnknown().key();
            Link link = key == null ? own : byKey.computeIfAbsent(key, _ -> own);
            Route route = new LinkContext(link, campaign, false, StopList.EMPTY)
                    .routing()
                    .route(ANYONE, chunk.job().createdAt());
            sample.add(new SampleRow(
                    row.row(),
                    values,
                    link.variantIn(campaign).orElse(null),
                    route.destination().url(),
                    null));
        }
        return sample;
    }

    /** The first cell stands for a row of which nothing is used. */
    private static Map<String, String> usedCells(JobPlan.Layout layout, PlannedRow row) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int column : layout.uses().isEmpty()
                ? List.of(0)
                : new TreeSet<>(layout.uses().keySet())) {
            values.put(layout.columns().get(column), Cells.excerpt(row.cells().get(column)));
        }
        return values;
    }
}
