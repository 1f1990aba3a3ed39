package waypost.bulk;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import waypost.home.Home;
import waypost.http.Problem;
import waypost.job.Job;
import waypost.job.JobFiles;
import waypost.job.Order;
import waypost.job.Outcome;
import waypost.job.Plan;
import waypost.sheet.Cells;
import waypost.storage.Warehouse;
import waypost.warehouse.ClickQueries;

/**
 * Who tapped, or who did not, with the marketer's own columns. The warehouse gives each job's tapped rows in the
 * upload's order, so they are merged with its result and neither is held in memory.
 */
final class TapExport implements Work {
    private static final List<String> TAP_COLUMNS = List.of("clicks", "first_click_at", "last_click_at");

    private final Home home;
    private final JobFiles files;

    TapExport(Home home) {
        this.home = home;
        this.files = new JobFiles(home.objects());
    }

    @Override
    public Plan.Layout read(Job job, Consumer<Planned> rows) {
        Order.TapExport order = (Order.TapExport) job.order();
        List<Job> sources = sources(order);
        // Files may differ in their columns and their order. The export has each column once.
        Map<String, String> columns = new LinkedHashMap<>();
        sources.forEach(source -> keyed(source).forEach(columns::putIfAbsent));
        for (Job source : sources) {
            List<String> own = List.copyOf(keyed(source).keySet());
            int[] places = columns.keySet().stream().mapToInt(own::indexOf).toArray();
            merge(source, order, (row, taps) -> {
                List<String> cells = new ArrayList<>();
                Arrays.stream(places)
                        .forEach(place -> cells.add(place < 0 ? "" : row.cells().get(place)));
                cells.add(requireNonNull(row.shortUrl()));
                cells.addAll(taps);
                rows.accept(Planned.of(row.row(), cells));
            });
        }
        List<String> added = new ArrayList<>(List.of("short_url"));
        added.addAll(order.tapped() ? TAP_COLUMNS : List.of());
        return Plan.Layout.of(new Columns(List.copyOf(columns.values())).followedBy(added), null);
    }

    private void merge(Job source, Order.TapExport order, BiConsumer<Outcome, List<String>> wanted) {
        try (Warehouse.Rows result =
                new ClickQueries(home.warehouse()).tappedRows(source.brandId(), order.campaignId(), source.id())) {
            Iterator<List<String>> taps =
                    result.stream().map(ClickExport::withoutNulls).iterator();
            List<String> tap = taps.hasNext() ? taps.next() : null;
            for (int chunk = 0; chunk < source.requirePlan().chunks(); chunk++) {
                for (Outcome row : files.readOutcomes(source, chunk)) {
                    boolean tapped = tap != null && Long.parseLong(tap.getFirst()) == row.row();
                    if (row.shortUrl() != null && tapped == order.tapped()) {
                        wanted.accept(row, tapped ? requireNonNull(tap).subList(2, 2 + TAP_COLUMNS.size()) : List.of());
                    }
                    if (tapped) {
                        tap = taps.hasNext() ? taps.next() : null;
                    }
                }
            }
            if (tap != null) {
                throw new IllegalStateException("the warehouse's rows are not those of " + source.id() + ", in order");
            }
        }
    }

    /** Leaving a job out in silence would make the list look complete. */
    private List<Job> sources(Order.TapExport order) {
        List<Job> sources = home.tables()
                .queryAll(Job.ofCampaign(order.campaignId()))
                .map(item -> item.read(Job.class))
                .filter(job -> order.jobId() == null || order.jobId().equals(job.id()))
                .filter(job -> job.order().makesLinks()
                        && (job.status().isUnderWay() || job.tally().created() > 0))
                .toList();
        for (Job source : sources) {
            if (!source.hasResult()) {
                throw Problem.conflict(
                        source.isFinished() ? "files_deleted" : "job_running",
                        "The rows of %s are %s. Export the campaign's other jobs by jobId."
                                .formatted(source.id(), source.isFinished() ? "deleted" : "not ready"));
            }
        }
        return sources;
    }

    /** A job's columns in order, each under a key that the same column has in other files. */
    private static Map<String, String> keyed(Job source) {
        Map<String, String> columns = new LinkedHashMap<>();
        for (String name : source.requirePlan().layout().columns()) {
            String key = Cells.looseName(name);
            while (columns.containsKey(key)) {
                key += "+";
            }
            columns.put(key, name);
        }
        return columns;
    }
}
