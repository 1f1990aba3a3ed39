package waypost.management.link;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.storage.Item;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;

/** Tells the rollup, which caches links, of edits that change how a link's taps are counted. */
public final class EditNotices {
    /** The rollup may keep a link for this long. */
    public static final Duration CACHE_LIFETIME = Duration.ofHours(1);

    /** Longer than a request can take from its notice to its edit. */
    private static final Duration EDIT_TIME = Duration.ofMinutes(1);

    private static final String PARTITION = "edited-links";

    record Notice(@JsonProperty("linkId") String linkId) implements Stored {}

    private final Tables tables;
    private final Clock clock;

    public EditNotices(Tables tables, Clock clock) {
        this.tables = tables;
        this.clock = clock;
    }

    /** Call this before storing the edit, which then cannot go unannounced. */
    public void announce(Link link, LinkSettings next) {
        if (isDue(link.settings(), next)) {
            Instant now = clock.instant();
            String id = link.key().id();
            tables.put(Item.of(TableName.SCRATCH.key(PARTITION, SortKeys.of(now) + "#" + id), new Notice(id))
                    .expiring(now.plus(CACHE_LIFETIME.multipliedBy(2))));
        }
    }

    public static boolean isDue(LinkSettings old, LinkSettings next) {
        boolean gainsCap = old.maxClicks() == null && next.maxClicks() != null;
        return gainsCap
                || !Objects.equals(old.campaignId(), next.campaignId())
                || !Objects.equals(old.sender(), next.sender());
    }

    /** The links that may have been edited since a time. */
    public List<LinkKey> since(Instant time) {
        return tables.queryAll(Query.of(TableName.SCRATCH, PARTITION).during(time.minus(EDIT_TIME), null))
                .map(item -> LinkKey.fromId(item.read(Notice.class).linkId()))
                .toList();
    }
}
