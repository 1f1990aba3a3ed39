package waypost.bulk.export;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import waypost.bulk.export.RecipientLists.Position;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.step.RowProcessor;
import waypost.core.campaign.Campaign;
import waypost.core.storage.Warehouse;
import waypost.management.campaign.CampaignRepository;
import waypost.management.job.Job;
import waypost.management.job.JobFiles;
import waypost.management.job.JobPlan;
import waypost.management.job.JobSpec;
import waypost.management.job.RowResult;

/**
 * Who tapped, or who did not, with the marketer's own columns. The warehouse gives each job's tapped rows in the
 * upload's order, so they are merged with its result and neither is held in memory.
 */
public final class TapExport implements RowProcessor.Paged<Position> {
    private static final List<String> TAP_COLUMNS = List.of("clicks", "first_click_at", "last_click_at");
    private static final String VARIANT = "variant";

    private final RecipientLists lists;
    private final JobFiles files;
    private final RowQueries queries;
    private final CampaignRepository campaigns;

    public TapExport(RecipientLists lists, JobFiles files, RowQueries queries, CampaignRepository campaigns) {
        this.lists = lists;
        this.files = files;
        this.queries = queries;
        this.campaigns = campaigns;
    }

    @Override
    public Class<Position> positionType() {
        return Position.class;
    }

    @Override
    public Position start(Job job) {
        JobSpec.TapExport spec = (JobSpec.TapExport) job.spec();
        List<String> added = new ArrayList<>(List.of("short_url"));
        added.addAll(spec.tapped() ? TAP_COLUMNS : List.of());
        added.addAll(campaignOf(spec).firstSplit() != null ? List.of(VARIANT) : List.of());
        return lists.start(spec.campaignId(), spec.jobId(), added);
    }

    @Override
    public Optional<Position> readPage(Job job, Position from, Consumer<PlannedRow> rows) {
        JobSpec.TapExport spec = (JobSpec.TapExport) job.spec();
        Campaign campaign = campaignOf(spec);
        boolean hasVariants = from.header().getLast().equals(VARIANT);
        return lists.readNext(
                from,
                source -> merge(source, spec.tapped(), (row, taps) -> {
                    List<String> cells = source.cells(row);
                    cells.add(requireNonNull(row.shortUrl()));
                    cells.addAll(taps);
                    if (hasVariants) {
                        cells.add(row.variantIn(campaign, source.job).orElse(""));
                    }
                    rows.accept(PlannedRow.of(row.row(), cells));
                }));
    }

    @Override
    public JobPlan.Layout layout(Job job, Position last) {
        return JobPlan.Layout.of(last.header(), null).withNotes(lists.notes(last));
    }

    private void merge(RecipientLists.Source source, boolean wantsTapped, BiConsumer<RowResult, List<String>> wanted) {
        try (Warehouse.Rows result = queries.tapped(source.job, source.since)) {
            Iterator<List<String>> taps =
                    result.stream().map(ClickExport::withoutNulls).iterator();
            List<String> tap = taps.hasNext() ? taps.next() : null;
            for (int chunk = source.firstChunk; chunk < source.endChunk; chunk++) {
                for (RowResult row : files.readResults(source.job, chunk)) {
                    while (tap != null && Long.parseLong(tap.getFirst()) < row.row()) {
                        tap = taps.hasNext() ? taps.next() : null;
                    }
                    boolean tapped = tap != null && Long.parseLong(tap.getFirst()) == row.row();
                    if (source.lists(row) && tapped == wantsTapped) {
                        wanted.accept(row, tapped ? requireNonNull(tap).subList(1, 1 + TAP_COLUMNS.size()) : List.of());
                    }
                }
            }
        }
    }

    private Campaign campaignOf(JobSpec.TapExport spec) {
        return campaigns.find(spec.campaignId()).orElseThrow();
    }
}
