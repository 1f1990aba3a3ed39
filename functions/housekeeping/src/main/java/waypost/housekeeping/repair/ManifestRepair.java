package waypost.housekeeping.repair;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.management.brand.BrandRepository;
import waypost.management.job.Job;
import waypost.management.job.JobList;
import waypost.management.job.JobMessages;
import waypost.management.job.JobRepository;
import waypost.management.job.JobStatus;

/**
 * Goes once through every brand's imports, and queues a repair of their manifests, whose stored lines may lack
 * tags and state. The bulk function does the repairs, since only it may write manifests.
 */
public final class ManifestRepair {
    /** A run stops once it has read this many pages and queued this many steps, counted together. */
    public static final int WORK_PER_RUN = 2000;

    private static final int IMPORTS_PER_PAGE = 10;
    private static final Key KEY = TableName.CONTROL.key("manifest-repair");

    /**
     * Where the next run starts.
     *
     * @param startedAt imports created after this need no repair
     * @param brandId brands are taken in the order of their ids; none once all are done
     * @param cursor a page of that brand's imports
     */
    record Checkpoint(
            @JsonProperty("startedAt") Instant startedAt,
            @JsonProperty("brandId") @Nullable String brandId,
            @JsonProperty("cursor") @Nullable String cursor)
            implements Stored {}

    private final BrandRepository brands;
    private final JobRepository jobs;
    private final JobMessages messages;
    private final Tables tables;
    private final Clock clock;
    private final int workPerRun;

    public ManifestRepair(
            BrandRepository brands,
            JobRepository jobs,
            JobMessages messages,
            Tables tables,
            Clock clock,
            int workPerRun) {
        this.brands = brands;
        this.jobs = jobs;
        this.messages = messages;
        this.tables = tables;
        this.clock = clock;
        this.workPerRun = workPerRun;
    }

    /** Steps are queued before the checkpoint passes them, so a run that dies loses none. */
    public void advance() {
        Checkpoint from = tables.get(KEY)
                .map(item -> item.read(Checkpoint.class))
                .orElseGet(() -> new Checkpoint(clock.instant(), "", null));
        String firstBrand = from.brandId();
        if (firstBrand != null) {
            tables.put(Item.of(KEY, queueRepairs(brands.idsFrom(firstBrand), from)));
        }
    }

    private Checkpoint queueRepairs(List<String> brandIds, Checkpoint from) {
        int work = 0;
        for (String brandId : brandIds) {
            String cursor = brandId.equals(from.brandId()) ? from.cursor() : null;
            do {
                Page<Job> page = jobs.newestFirst(JobList.imports(brandId), new PageRequest(IMPORTS_PER_PAGE, cursor));
                List<Job> older = page.items().stream()
                        .filter(job ->
                                job.spec().makesLinks() && !job.createdAt().isAfter(from.startedAt()))
                        .toList();
                if (work >= workPerRun || older.stream().anyMatch(this::isRunning)) {
                    return new Checkpoint(from.startedAt(), brandId, cursor);
                }
                work++;
                for (Job job : older) {
                    if (job.plan() != null) {
                        messages.sendRepairs(job);
                        work += job.requirePlan().chunks();
                    }
                }
                cursor = page.nextCursor();
            } while (cursor != null);
        }
        return new Checkpoint(from.startedAt(), null, null);
    }

    /** Just after a deployment, the release before it may still be writing a running import's manifest. */
    private boolean isRunning(Job job) {
        return job.status().stateAt(clock.instant()) == JobStatus.State.RUNNING;
    }
}
