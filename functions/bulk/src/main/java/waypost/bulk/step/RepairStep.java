package waypost.bulk.step;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import waypost.core.link.Link;
import waypost.management.job.Job;
import waypost.management.job.Manifests;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkRow;

/**
 * Rewrites one part of an import's manifest from its links' items, so that it has their tags and
 * state. A link that has changed keeps its line: its item is not as it was made, and SQL reads its snapshot.
 */
public final class RepairStep {
    private final Manifests manifests;
    private final LinkRepository links;

    public RepairStep(Manifests manifests, LinkRepository links) {
        this.manifests = manifests;
        this.links = links;
    }

    public void run(Job job, int chunk) {
        List<LinkRow> stored = manifests.part(job.brandId(), job.id(), chunk);
        Map<String, Link> unchanged = links
                .findAll(stored.stream().map(LinkRow::key).toList())
                .stream()
                .filter(link -> link.version() == 1)
                .collect(Collectors.toMap(link -> link.key().id(), link -> link));
        List<LinkRow> repaired = stored.stream()
                .map(row -> {
                    Link link = unchanged.get(row.linkId());
                    return link == null ? row : LinkRow.inManifest(link, requireNonNull(row.fileRow()));
                })
                .toList();
        if (!repaired.equals(stored)) {
            manifests.write(job.brandId(), job.id(), chunk, repaired);
        }
    }
}
