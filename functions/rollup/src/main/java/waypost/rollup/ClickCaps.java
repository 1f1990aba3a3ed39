package waypost.rollup;

import java.util.Collection;
import java.util.Optional;
import java.util.stream.Gatherers;
import waypost.clicks.count.CountReader;
import waypost.core.link.Link;
import waypost.core.stop.Restrictions;
import waypost.core.storage.Contention;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;

/** Closes links whose clicks have reached their cap. The redirect cannot, since it never writes. */
final class ClickCaps {
    private static final int CONCURRENT_LINKS = 16;

    private final Tables tables;
    private final CountReader counts;

    ClickCaps(Tables tables, CountReader counts) {
        this.tables = tables;
        this.counts = counts;
    }

    /** Each shard reads the total after writing its own share, so the last of them to write sees it all. */
    void closeThoseReached(Collection<Link> tapped) {
        tapped.stream()
                .filter(link -> link.settings().maxClicks() != null && !link.isOverCap())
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
        Restrictions restrictions = link.restrictions().withClicksAtCap(clicks);
        return new Link(
                link.key(),
                link.brandId(),
                link.creation(),
                link.settings(),
                restrictions,
                link.version() + 1,
                link.changedAt());
    }
}
