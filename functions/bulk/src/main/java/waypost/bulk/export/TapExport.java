package waypost.bulk.export;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import waypost.bulk.sheet.Cells;
import waypost.bulk.sheet.Columns;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.step.RowProcessor;
import waypost.core.http.Problem;
import waypost.core.storage.Stored;
import waypost.core.storage.Warehouse;
import waypost.management.job.Job;
import waypost.management.job.JobFiles;
import waypost.management.job.JobList;
import waypost.management.job.JobPlan;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.job.RowResult;

/**
 * Who tapped, or who did not, with the marketer's own columns. The warehouse gives each job's tapped rows in the
 * upload's order, so they are merged with its result and neither is held in memory.
 */
public final class TapExport implements RowProcessor.Paged<TapExport.Position> {
    private static final List<String> TAP_COLUMNS = List.of("clicks", "first_click_at", "last_click_at");

    /**
     * The jobs and the columns are fixed at the start. A job is one page.
     *
     * @param columnKeys those of the jobs' own columns, which come first in the header
     * @param next the index of the job to read
     */
    public record Position(
            @JsonProperty("jobIds") List<String> jobIds,
            @JsonProperty("columnKeys") List<String> columnKeys,
            @JsonProperty("header") List<String> header,
            @JsonProperty("next") int next)
            implements Stored {}

    private final JobRepository jobs;
    private final JobFiles files;
    private final ClickQueries queries;

    public TapExport(JobRepository jobs, JobFiles files, ClickQueries queries) {
        this.jobs = jobs;
        this.files = files;
        this.queries = queries;
    }

    @Override
    public Class<Position> positionType() {
        return Position.class;
    }

    @Override
    public Position start(Job job) {
        JobSpec.TapExport spec = (JobSpec.TapExport) job.spec();
        List<Job> sources = sources(spec);
        // Files may differ in their columns and their order. The export has each column once.
        Map<String, String> columns = new LinkedHashMap<>();
        sources.forEach(source -> keyed(source).forEach(columns::putIfAbsent));
        List<String> added = new ArrayList<>(List.of("short_url"));
        added.addAll(spec.tapped() ? TAP_COLUMNS : List.of());
        return new Position(
                sources.stream().map(Job::id).toList(),
                List.copyOf(columns.keySet()),
                new Columns(List.copyOf(columns.values())).followedBy(added),
                0);
    }

    @Override
    public Optional<Position> readPage(Job job, Position from, Consumer<PlannedRow> rows) {
        if (from.next() == from.jobIds().size()) {
            return Optional.empty();
        }
        Job source = jobs.require(from.jobIds().get(from.next()));
        requireRows(source);
        List<String> own = List.copyOf(keyed(source).keySet());
        int[] places = from.columnKeys().stream().mapToInt(own::indexOf).toArray();
        merge(source, (JobSpec.TapExport) job.spec(), (row, taps) -> {
            List<String> cells = new ArrayList<>();
            Arrays.stream(places)
                    .forEach(place -> cells.add(place < 0 ? "" : row.cells().get(place)));
            cells.add(requireNonNull(row.shortUrl()));
            cells.addAll(taps);
            rows.accept(PlannedRow.of(row.row(), cells));
        });
        return Optional.of(new Position(from.jobIds(), from.columnKeys(), from.header(), from.next() + 1));
    }

    @Override
    public JobPlan.Layout layout(Position last) {
        return JobPlan.Layout.of(last.header(), null);
    }

    private void merge(Job source, JobSpec.TapExport spec, BiConsumer<RowResult, List<String>> wanted) {
        try (Warehouse.Rows result =
                queries.tappedRows(source.brandId(), spec.campaignId(), source.id(), source.createdAt())) {
            Iterator<List<String>> taps =
                    result.stream().map(ClickExport::withoutNulls).iterator();
            List<String> tap = taps.hasNext() ? taps.next() : null;
            for (int chunk = 0; chunk < source.requirePlan().chunks(); chunk++) {
                for (RowResult row : files.readResults(source, chunk)) {
                    boolean tapped = tap != null && Long.parseLong(tap.getFirst()) == row.row();
                    if (row.shortUrl() != null && tapped == spec.tapped()) {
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
    private List<Job> sources(JobSpec.TapExport spec) {
        List<Job> sources = jobs.all(JobList.ofCampaign(spec.campaignId()))
                .filter(job -> spec.jobId() == null || spec.jobId().equals(job.id()))
                .filter(job -> job.spec().makesLinks()
                        && (job.status().isUnderWay() || job.progress().created() > 0))
                .toList();
        sources.forEach(TapExport::requireRows);
        return sources;
    }

    private static void requireRows(Job source) {
        if (!source.hasResult()) {
            throw Problem.conflict(
                    source.isFinished() ? "files_deleted" : "job_running",
                    "The rows of the list that was uploaded on %s (UTC) are %s. Export the campaign's other lists one at a time."
                            .formatted(
                                    LocalDate.ofInstant(source.createdAt(), ZoneOffset.UTC),
                                    source.isFinished() ? "deleted" : "not ready"));
        }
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
