package waypost.management.abuse;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.Template;
import waypost.core.link.HostIndex;
import waypost.core.link.Link;
import waypost.core.storage.Queues;
import waypost.core.storage.Task;
import waypost.management.url.Screening;

/** Has housekeeping check links against every list, where they are too many to check within a request or a job's step. */
public final class Rescreening {
    /** Its body is a {@link HostIndex.Source}. */
    public static final String TASK = "rescreen-links";

    /** Its body is a block on a host or a page that has been lifted. */
    public static final String ENTRY_TASK = "rescreen-entry";

    private final Screening screening;
    private final Queues queues;

    public Rescreening(Screening screening, Queues queues) {
        this.screening = screening;
        this.queues = queues;
    }

    /** A new template gives each of a campaign's links a new destination. */
    public void ofCampaign(Campaign campaign, Stream<Template> brought) {
        if (brought.anyMatch(template -> screening.lists().stream().anyMatch(list -> list.mayCover(template)))) {
            task(HostIndex.Kind.CAMPAIGN, campaign.id())
                    .forBrand(campaign.brandId())
                    .sendTo(queues);
        }
    }

    /** A job's rows are checked when its file is read, and reach its manifest later. A list may have changed in between. */
    public void ofJob(String brandId, String jobId) {
        if (!screening.lists().isEmpty()) {
            task(HostIndex.Kind.JOB, jobId).forBrand(brandId).sendTo(queues);
        }
    }

    /** For new links whose rules, split or fallback a feed came to list before they were in the host index. */
    public void ofRoutedLinks(List<Link> links) {
        Task.sendAll(
                links.stream()
                        .filter(this::hasListedRoute)
                        .map(link -> task(HostIndex.Kind.LINK, link.key().id()).forBrand(link.brandId()))
                        .toList(),
                queues,
                Duration.ZERO);
    }

    /** A sweep passes over what is blocked already, so a block for another reason may have hidden a match. */
    public void afterLifting(Block block) {
        BlockTarget target = block.target();
        if (block.evidence() == null && !screening.lists().isEmpty()) {
            switch (target.scope()) {
                case LINK -> task(HostIndex.Kind.LINK, target.id()).sendTo(queues);
                case CAMPAIGN -> task(HostIndex.Kind.CAMPAIGN, target.id()).sendTo(queues);
                case HOST, PAGE -> Task.of(ENTRY_TASK, block).sendTo(queues);
                case BRAND -> {}
            }
        }
    }

    private boolean hasListedRoute(Link link) {
        return link.settings()
                .ownRouting()
                .destinations()
                .map(link.settings()::fill)
                .anyMatch(destination -> screening.inFeeds(destination).isPresent());
    }

    private static Task task(HostIndex.Kind kind, String id) {
        return Task.of(TASK, new HostIndex.Source(kind, id));
    }
}
