package waypost.management.job;

import java.util.List;
import java.util.stream.IntStream;
import waypost.core.link.Link;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Tokens;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkRow;

/** Lists the links that jobs made, from their manifests. */
public final class JobLinks {
    private static final int MAX_READS = 50;

    private final JobRepository jobs;
    private final Manifests manifests;
    private final LinkRepository links;

    public JobLinks(JobRepository jobs, Manifests manifests, LinkRepository links) {
        this.jobs = jobs;
        this.manifests = manifests;
        this.links = links;
    }

    /** The links as they stand now, deleted ones included, newest job first. */
    public Page<Link> ofCampaign(String brandId, String campaignId, PageRequest request) {
        return Tokens.isId(campaignId)
                ? page(brandId, JobList.ofCampaign(campaignId), request)
                : new Page<>(List.of(), null);
    }

    /** Like {@link #ofCampaign}, for the brand's imports. */
    public Page<Link> imported(String brandId, PageRequest request) {
        return page(brandId, JobList.imports(brandId), request);
    }

    private Page<Link> page(String brandId, JobList list, PageRequest request) {
        Page<LinkRow> page = new ChunkPager<>(
                        jobs,
                        MAX_READS,
                        job -> chunksWithLinks(brandId, job),
                        (job, chunk) -> manifests.part(brandId, job.id(), chunk))
                .page(List.of(list), request);
        return new Page<>(links.findAll(page.map(LinkRow::key).items()), page.nextCursor());
    }

    private static List<Integer> chunksWithLinks(String brandId, Job job) {
        return job.brandId().equals(brandId) && job.progress().created() > 0
                ? IntStream.range(0, job.requirePlan().chunks()).boxed().toList()
                : List.of();
    }
}
