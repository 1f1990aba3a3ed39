package waypost.housekeeping.screening;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.CampaignSettings;
import waypost.core.campaign.Template;
import waypost.core.http.Destination;
import waypost.core.storage.Queues;
import waypost.core.storage.Stored;
import waypost.core.storage.Task;
import waypost.management.campaign.CampaignRepository;
import waypost.management.job.Job;
import waypost.management.job.JobRepository;
import waypost.management.job.Manifests;
import waypost.management.link.LinkRow;

/** Looks for listed pages and hosts in a job's manifest, in ranges of chunks that run side by side. */
public final class JobScan {
    public static final String TASK = "screen-job";

    private static final int CHUNKS_PER_TASK = 20;

    /** The chunks of one task. */
    public record Range(
            @JsonProperty("brandId") String brandId,
            @JsonProperty("jobId") String jobId,
            @JsonProperty("campaignId") @Nullable String campaignId,
            @JsonProperty("firstChunk") int firstChunk,
            @JsonProperty("endChunk") int endChunk,
            @JsonProperty("entries") @Nullable NewEntries entries)
            implements Stored {}

    private final Takedowns takedowns;
    private final LinkScan linkScan;
    private final BlockNotifier notifier;
    private final JobRepository jobs;
    private final Manifests manifests;
    private final CampaignRepository campaigns;
    private final Queues queues;

    public JobScan(
            Takedowns takedowns,
            LinkScan linkScan,
            BlockNotifier notifier,
            JobRepository jobs,
            Manifests manifests,
            CampaignRepository campaigns,
            Queues queues) {
        this.takedowns = takedowns;
        this.linkScan = linkScan;
        this.notifier = notifier;
        this.jobs = jobs;
        this.manifests = manifests;
        this.campaigns = campaigns;
        this.queues = queues;
    }

    void start(String jobId, @Nullable NewEntries entries) {
        jobs.find(jobId).ifPresent(job -> start(job, entries));
    }

    void start(Job job, @Nullable NewEntries entries) {
        int chunks = job.plan() != null && job.spec().makesLinks()
                ? job.requirePlan().chunks()
                : 0;
        List<Task> tasks = new ArrayList<>();
        for (int first = 0; first < chunks; first += CHUNKS_PER_TASK) {
            int end = Math.min(chunks, first + CHUNKS_PER_TASK);
            Range range = new Range(job.brandId(), job.id(), job.spec().campaignId(), first, end, entries);
            tasks.add(Task.of(TASK, range).forBrand(job.brandId()));
        }
        Task.sendAll(tasks, queues, Duration.ZERO);
    }

    /** A manifest has each row's main destination or its values. An imported link's rules have pointers of their own. */
    public void run(Range range) {
        Matches matches = takedowns.lookingFor(range.entries());
        Optional<CampaignSettings> campaign =
                Optional.ofNullable(range.campaignId()).flatMap(campaigns::find).map(Campaign::settings);
        List<Template> templates = campaign.stream()
                .flatMap(CampaignSettings::templates)
                .filter(matches::mayCover)
                .toList();
        // A link with a destination of its own has, of its campaign's destinations, only the fallback.
        List<Template> fallback = campaign
                .map(settings -> settings.effectiveRouting().fallback())
                .map(destination -> new Template(destination.url()))
                .filter(templates::contains)
                .stream()
                .toList();
        for (int chunk = range.firstChunk(); chunk < range.endChunk(); chunk++) {
            for (LinkRow row : manifests.part(range.brandId(), range.jobId(), chunk)) {
                Stream<Destination> filled = (row.destination() == null ? templates : fallback)
                        .stream().map(template -> template.fill(row.values()));
                matches.check(row.key(), Stream.concat(Stream.ofNullable(row.destination()), filled));
            }
        }
        linkScan.stop(matches, range.entries(), range.brandId());
        announceSome(matches);
    }

    /** The host index does not list a job's links, so without this their brand would hear nothing of a block on a page. */
    private void announceSome(Matches matches) {
        matches.largestFirst().stream()
                .flatMap(group -> takedowns.holdOn(group.evidence().entry()).stream()
                        .flatMap(hold -> group.links().stream().map(link -> Map.entry(hold, link))))
                .limit(Takedowns.FEW_LINKS)
                .forEach(stopped -> notifier.announce(stopped.getKey(), stopped.getValue()));
    }
}
