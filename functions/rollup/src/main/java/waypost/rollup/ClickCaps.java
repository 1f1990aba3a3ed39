package waypost.rollup;

import java.util.Collection;
import java.util.Optional;
import java.util.stream.Gatherers;
import waypost.count.Counts;
import waypost.link.Link;
import waypost.link.Standing;
import waypost.storage.Contention;
import waypost.storage.Tables;
import waypost.storage.Write;

/** Closes links whose clicks have reached their cap. The redirect cannot, since it never writes. */
final class ClickCaps {
    private static final int CONCURRENT_LINKS = 16;

    private final Tables tables;
    private final Counts counts;

    ClickCaps(Tables tables) {
        this.tables = tables;
        this.counts = new Counts(tables);
    }

    /** Each shard reads the total after writing its own share, so the last of them to write sees it all. */
    void closeThoseReached(Collection<Link> tapped) {
        tapped.stream()
                .filter(link -> link.terms().maxClicks() != null && !link.isOverCap())
                .gather(Gatherers.mapConcurrent(CONCURRENT_LINKS, this::closeIfReached))
                .forEach(_ -> {});
    }

    private Link closeIfReached(Link tapped) {
        long clicks = counts.allTimeClicks(tapped);
        if (!withClicks(tapped, clicks).isOverCap()) {
            return tapped;
        }
        // The owner may be editing the link, or raising this very cap.
        return Contention.retry(() -> {
            Link link = tables.get(tapped.key().storageKey()).orElseThrow().read(Link.class);
            Link closed = withClicks(link, clicks);
            if (link.isOverCap() || !closed.isOverCap()) {
                return Optional.of(link);
            }
            return tables.write(new Write.Replace(closed.toItem(), link.version()))
                    ? Optional.of(closed)
                    : Optional.empty();
        });
    }

    private static Link withClicks(Link link, long clicks) {
        Standing standing = link.standing().withClicksAtCap(clicks);
        return new Link(
                link.key(), link.brandId(), link.birth(), link.terms(), standing, link.version() + 1, link.changedAt());
    }
}
