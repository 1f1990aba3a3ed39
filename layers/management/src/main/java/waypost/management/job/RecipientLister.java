package waypost.management.job;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.management.link.LinkRepository;

/** Finds where a campaign's recipients are: in its jobs' manifests, and in single links. Each link is one recipient. */
public final class RecipientLister {
    /** Athena takes no more partitions in one query. Dry runs count toward it, since they are read too. */
    public static final int MAX_JOBS = 1000;

    /**
     * @param jobs those that have made links or are making them
     * @param singles each single link's id, with its variant
     * @param complete false if the reading stopped at a limit
     */
    public record Listing(List<Job> jobs, Map<String, Optional<String>> singles, boolean complete) {
        public long recipients() {
            return singles.size()
                    + jobs.stream().mapToLong(job -> job.progress().created()).sum();
        }
    }

    private final JobRepository jobs;
    private final LinkRepository links;

    public RecipientLister(JobRepository jobs, LinkRepository links) {
        this.jobs = jobs;
        this.links = links;
    }

    /** Reads at most {@code maxLinks} personal links, and as many with a destination of their own. */
    public Listing of(Campaign campaign, int maxLinks) {
        List<Job> all =
                jobs.all(JobList.ofCampaign(campaign.id())).limit(MAX_JOBS + 1L).toList();
        List<String> others = links.lists()
                .withOwnDestinationIn(campaign.id())
                .limit(maxLinks + 1L)
                .toList();
        Map<String, Optional<String>> singles = new HashMap<>();
        others.forEach(id -> singles.put(id, Optional.empty()));
        int read = 0;
        for (var personal = links.lists().personalIn(campaign.id()).iterator();
                read <= maxLinks && personal.hasNext();
                read++) {
            Link link = personal.next();
            if (link.creation().jobId() == null) {
                singles.put(link.key().id(), link.variantIn(campaign));
            }
        }
        return new Listing(
                all.stream()
                        .filter(job -> job.spec().makesLinks()
                                && (job.status().isUnderWay() || job.progress().created() > 0))
                        .toList(),
                singles,
                all.size() <= MAX_JOBS && others.size() <= maxLinks && read <= maxLinks);
    }
}
