package waypost.management.job;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.storage.Consistency;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Page;
import waypost.core.storage.Query;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;

/** Lists the links that jobs made, from their manifests. */
public final class JobLinks {
    private final Tables tables;
    private final Manifests manifests;

    public JobLinks(Tables tables, ObjectStore objects) {
        this.tables = tables;
        this.manifests = new Manifests(objects);
    }

    /** The links as they stand now, deleted ones included, newest job first. */
    public Page<Link> ofCampaign(String brandId, String campaignId, int limit, @Nullable String cursor) {
        return Tokens.isId(campaignId)
                ? page(brandId, Job.ofCampaign(campaignId), limit, cursor)
                : new Page<>(List.of(), null);
    }

    /** Like {@link #ofCampaign}, for the brand's imports. */
    public Page<Link> imported(String brandId, int limit, @Nullable String cursor) {
        return page(brandId, Job.imports(brandId), limit, cursor);
    }

    public Stream<Manifests.Entry> ofJob(String jobId) {
        return entries(tables.get(Job.storageKey(jobId)).stream());
    }

    public Stream<Manifests.Entry> entriesOf(String campaignId) {
        return entries(tables.queryAll(Job.ofCampaign(campaignId)));
    }

    /** The links in the order of their keys. */
    public List<Link> read(List<LinkKey> keys) {
        List<Key> stored = keys.stream().map(LinkKey::storageKey).toList();
        Map<Key, Item> items = tables.getAll(stored, Consistency.STRONG);
        return stored.stream()
                .map(items::get)
                .filter(Objects::nonNull)
                .map(item -> item.read(Link.class))
                .toList();
    }

    private Stream<Manifests.Entry> entries(Stream<Item> jobs) {
        return jobs.map(item -> item.read(Job.class)).flatMap(job -> manifests.entries(job.brandId(), job.id()));
    }

    private Page<Link> page(String brandId, Query jobs, int limit, @Nullable String cursor) {
        Page<Manifests.Entry> page = new ChunkPager<>(
                        tables,
                        job -> job.brandId().equals(brandId) && job.progress().created() > 0
                                ? IntStream.range(0, job.requirePlan().chunks())
                                        .boxed()
                                        .toList()
                                : List.of(),
                        (job, chunk) -> manifests.part(brandId, job.id(), chunk))
                .page(jobs, limit, cursor);
        return new Page<>(read(page.map(Manifests.Entry::key).items()), page.nextCursor());
    }
}
