package waypost.housekeeping.screening;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.Template;
import waypost.core.http.Destination;
import waypost.core.link.EffectiveRouting;
import waypost.core.link.Link;
import waypost.core.link.LinkSettings;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Queues;
import waypost.core.storage.Stored;
import waypost.core.storage.Task;
import waypost.management.abuse.BlockTarget;
import waypost.management.campaign.CampaignRepository;
import waypost.management.job.Job;
import waypost.management.job.JobList;
import waypost.management.job.JobRepository;
import waypost.management.link.LinkRepository;
import waypost.management.url.Evidence;

/** Checks a campaign's templates and, if only some values make one lead to a listed page, each of its personal links. */
public final class CampaignScan {
    public static final String TASK = "screen-campaign";

    private static final int JOBS_PER_STEP = 100;
    private static final int LINKS_PER_STEP = 1000;

    /** The links that no manifest describes, in the order in which they are read. */
    public enum Listed {
        @JsonProperty("personal")
        PERSONAL,

        /** These two have the links with their own destination, which still follow the campaign's fallback. */
        @JsonProperty("single")
        SINGLE,
        @JsonProperty("changed")
        CHANGED
    }

    /** The cursor is among the campaign's jobs and, once those are done, among the {@code listed} links: personal ones if absent. */
    public record Checkpoint(
            @JsonProperty("campaignId") String campaignId,
            @JsonProperty("entries") @Nullable NewEntries entries,
            @JsonProperty("jobsDone") boolean jobsDone,
            @JsonProperty("cursor") @Nullable String cursor,
            @JsonProperty("listed") @Nullable Listed listed)
            implements Stored {}

    private final Takedowns takedowns;
    private final JobScan jobScan;
    private final LinkScan linkScan;
    private final CampaignRepository campaigns;
    private final JobRepository jobs;
    private final LinkRepository links;
    private final Queues queues;

    public CampaignScan(
            Takedowns takedowns,
            JobScan jobScan,
            LinkScan linkScan,
            CampaignRepository campaigns,
            JobRepository jobs,
            LinkRepository links,
            Queues queues) {
        this.takedowns = takedowns;
        this.jobScan = jobScan;
        this.linkScan = linkScan;
        this.campaigns = campaigns;
        this.jobs = jobs;
        this.links = links;
        this.queues = queues;
    }

    void start(String campaignId, @Nullable NewEntries entries) {
        Campaign campaign = campaigns.find(campaignId).orElseThrow();
        Matches matches = takedowns.lookingFor(entries);
        // With its placeholders left in, a template matches only if it would match whatever their values.
        Optional<Evidence> whole = campaign.settings()
                .templates()
                .flatMap(template -> matches.on(new Destination(template.url())).stream())
                .findFirst();
        if (whole.isPresent()) {
            takedowns.block(BlockTarget.of(campaign), whole.get());
        } else if (campaign.settings().templates().anyMatch(matches::mayCover)) {
            Task.of(TASK, new Checkpoint(campaignId, entries, false, null, null))
                    .forBrand(campaign.brandId())
                    .sendTo(queues);
        }
    }

    public Optional<Checkpoint> step(Checkpoint from) {
        return from.jobsDone() ? scanLinks(from) : Optional.of(startJobs(from));
    }

    private Checkpoint startJobs(Checkpoint from) {
        Page<Job> page =
                jobs.newestFirst(JobList.ofCampaign(from.campaignId()), new PageRequest(JOBS_PER_STEP, from.cursor()));
        page.items().forEach(job -> jobScan.start(job, from.entries()));
        return new Checkpoint(from.campaignId(), from.entries(), page.nextCursor() == null, page.nextCursor(), null);
    }

    private Optional<Checkpoint> scanLinks(Checkpoint from) {
        Campaign campaign = campaigns.find(from.campaignId()).orElseThrow();
        Listed listed = requireNonNullElse(from.listed(), Listed.PERSONAL);
        PageRequest request = new PageRequest(LINKS_PER_STEP, from.cursor());
        Page<Link> page = switch (listed) {
            case PERSONAL -> links.lists().personalOf(campaign.id(), request);
            case SINGLE -> links.lists().singlesOf(campaign.brandId(), campaign.createdAt(), null, request);
            case CHANGED -> links.lists().changedOf(campaign.brandId(), request);
        };
        Matches matches = takedowns.lookingFor(from.entries());
        for (Link link : page.items()) {
            LinkSettings settings = link.settings();
            if (campaign.id().equals(settings.campaignId())
                    && (listed == Listed.PERSONAL || settings.destination() != null)) {
                matches.check(link.key(), new EffectiveRouting(settings, campaign.settings(), null).destinations());
            }
        }
        linkScan.stop(matches, from.entries(), campaign.brandId());
        if (page.nextCursor() != null) {
            return Optional.of(new Checkpoint(from.campaignId(), from.entries(), true, page.nextCursor(), listed));
        }
        Destination fallback = campaign.settings().effectiveRouting().fallback();
        if (listed == Listed.CHANGED || fallback == null || !matches.mayCover(new Template(fallback.url()))) {
            return Optional.empty();
        }
        return Optional.of(new Checkpoint(
                from.campaignId(),
                from.entries(),
                true,
                null,
                listed == Listed.PERSONAL ? Listed.SINGLE : Listed.CHANGED));
    }
}
