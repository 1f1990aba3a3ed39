package waypost.bulk.export;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import waypost.core.storage.Warehouse;
import waypost.management.job.Job;
import waypost.management.job.Manifests;

/**
 * Asks the warehouse about the rows of a campaign's file. A tap lies in the day on which it happened, however late its log
 * comes, so no day before the links is read. The campaign's expiry gives no last day, since it may have been shortened and
 * any link may have its own.
 */
public final class RowQueries {
    /** How far the edge's clock, which dates a tap, may be behind the clock that dated a job. */
    private static final Duration CLOCK_SKEW = Duration.ofHours(1);

    /** Athena takes at most 1,000 values for a partition that it does not list. */
    private static final int JOBS_AT_ONCE = 500;

    private final Warehouse warehouse;

    public RowQueries(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** The rows whose link a person has tapped, in the upload's order: row, clicks, and the first and last one's time. */
    public Warehouse.Rows tapped(Job job, Instant since) {
        String sql = """
                SELECT file_row, clicks, %s AS first_click_at, %s AS last_click_at
                FROM (%s) AS own
                JOIN (
                  SELECT link_id, count(*) AS clicks, min(clicked_at) AS first_at, max(clicked_at) AS last_at
                  FROM clicks
                  WHERE day >= ? AND brand_id = ? AND campaign_id = ?
                  GROUP BY link_id
                ) AS tapped USING (link_id)
                ORDER BY file_row\
                """.formatted(ClickQueries.asText("first_at"), ClickQueries.asText("last_at"), rowsOf(job));
        return warehouse.query(
                sql,
                List.of(
                        firstDay(since),
                        job.brandId(),
                        requireNonNull(job.spec().campaignId())));
    }

    /** The rows whose person has tapped that link, or a link that one of the reminders' jobs gave them. */
    public BitSet tappedInAnySend(Job job, Instant since, List<Job> reminders) {
        String campaigns = literals(Stream.concat(Stream.of(job), reminders.stream())
                .map(each -> requireNonNull(each.spec().campaignId()))
                .toList());
        String people = reminders.isEmpty()
                ? "SELECT link_id FROM tapped"
                : """
                SELECT coalesce(first_link_id, link_id) FROM tapped
                LEFT JOIN (%s) AS reminded USING (link_id)\
                """.formatted(Manifests.ofJobs(
                        "SELECT link_id, first_link_id FROM job_manifest",
                        job.brandId(),
                        reminders.stream().map(Job::id).toList()));
        String sql = """
                WITH tapped AS (
                  SELECT DISTINCT link_id FROM clicks WHERE day >= ? AND brand_id = ? AND campaign_id IN (%s)
                )
                SELECT file_row FROM (%s) AS own WHERE link_id IN (%s)\
                """.formatted(campaigns, rowsOf(job), people);
        return rows(sql, List.of(firstDay(since), job.brandId()));
    }

    /** The rows whose link is also in an earlier row of the same file, or in one of the other jobs. */
    BitSet listedElsewhere(Job job, List<String> others) {
        BitSet rows = new BitSet();
        if (job.progress().reused() > 0) {
            String sql = """
                    SELECT file_row FROM (
                      SELECT file_row, row_number() OVER (PARTITION BY link_id ORDER BY file_row) AS nth FROM (%s) AS own
                    ) AS numbered WHERE nth > 1\
                    """.formatted(rowsOf(job));
            rows.or(rows(sql, List.of()));
        }
        others.stream().gather(Gatherers.windowFixed(JOBS_AT_ONCE)).forEach(some -> {
            String sql = "SELECT file_row FROM (%s) AS own WHERE link_id IN (SELECT link_id FROM (%s) AS other)"
                    .formatted(rowsOf(job), madeAndReused(job, some));
            rows.or(rows(sql, List.of()));
        });
        return rows;
    }

    private BitSet rows(String sql, List<String> parameters) {
        BitSet rows = new BitSet();
        try (Warehouse.Rows found = warehouse.query(sql, parameters)) {
            found.stream().forEach(row -> rows.set(Integer.parseInt(requireNonNull(row.getFirst()))));
        }
        return rows;
    }

    private static String rowsOf(Job job) {
        return job.progress().reused() > 0 ? madeAndReused(job, List.of(job.id())) : made(job, List.of(job.id()));
    }

    private static String made(Job ofBrand, List<String> ids) {
        return Manifests.ofJobs("SELECT file_row, link_id FROM job_manifest", ofBrand.brandId(), ids);
    }

    private static String madeAndReused(Job ofBrand, List<String> ids) {
        return made(ofBrand, ids) + " UNION ALL "
                + Manifests.ofJobs("SELECT file_row, link_id FROM job_reuses", ofBrand.brandId(), ids);
    }

    private static String literals(List<String> ids) {
        return ids.stream().map(Warehouse::literal).collect(Collectors.joining(", "));
    }

    private static String firstDay(Instant since) {
        return ClickQueries.dayOf(since.minus(CLOCK_SKEW));
    }
}
