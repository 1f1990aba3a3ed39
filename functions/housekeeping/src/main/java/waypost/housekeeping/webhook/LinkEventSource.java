package waypost.housekeeping.webhook;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;
import waypost.management.link.LinkViews;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.EventType;
import waypost.management.webhook.WebhookFilter;

/**
 * Reads link events from what is stored anyway: creations from the brand's list of links, and changes from its audit
 * log. So an event costs its request no write, and no crash can come between a change and its event.
 */
public final class LinkEventSource {
    /** @param before the link before a change */
    record Event(
            String id,
            Delivery.Message message,
            JsonNode link,
            @Nullable JsonNode before) {
        /** A link that leaves a folder is news to whoever follows that folder. */
        boolean passes(WebhookFilter filter) {
            return filter.passes(message.type(), link) || (before != null && filter.passes(message.type(), before));
        }
    }

    /** An item of a list, which need not be an event of the type that was asked for. */
    record Entry(String position, Optional<Event> event) {}

    private final Tables tables;
    private final AuditLog audit;
    private final LinkViews views;

    public LinkEventSource(Tables tables, AuditLog audit, LinkViews views) {
        this.tables = tables;
        this.audit = audit;
        this.views = views;
    }

    /** The first entries that lie after one position and up to another. */
    List<Entry> read(String brandId, EventType type, String after, String upTo, int limit) {
        // A range includes its start.
        Stream<Entry> entries = type == EventType.LINK_CREATED
                ? creations(brandId, after, upTo, limit + 1)
                : audit.ofBrandBetween(brandId, after, upTo, limit + 1)
                        .map(logged -> new Entry(
                                logged.position(),
                                change(logged.entry())
                                        .filter(event -> event.message().type() == type)));
        return entries.filter(entry -> !entry.position().equals(after))
                .limit(limit)
                .toList();
    }

    private Stream<Entry> creations(String brandId, String from, String upTo, int limit) {
        Function<Link, LinkContext> contexts = views.contexts();
        return tables.queryAll(Link.ofBrand(brandId).between(from, upTo).limitedTo(limit))
                .limit(limit)
                .map(item -> item.read(Link.class))
                .map(link -> new Entry(
                        Link.placeInList(link.creation().at(), link.key()), Optional.of(creation(link, contexts))));
    }

    /** A link that has changed since is shown as its first change found it. */
    private Event creation(Link link, Function<Link, LinkContext> contexts) {
        String id = link.key().id();
        Optional<JsonNode> original =
                link.version() == 1 ? Optional.empty() : audit.firstOf(id).map(AuditEntry::before);
        JsonNode view = original.orElseGet(() -> AuditLog.recorded(views.withoutWarnings(contexts.apply(link))));
        return event(EventType.LINK_CREATED, id, 1, link.creation().at(), view, null);
    }

    private static Optional<Event> change(AuditEntry entry) {
        JsonNode before = entry.before();
        // An operator may still block or clear a deleted link, which is gone for its brand.
        if (!entry.kind().equals("link")
                || before == null
                || isDeleted(before)
                || !(entry.after() instanceof ObjectNode after)) {
            return Optional.empty();
        }
        return Optional.of(event(
                isDeleted(after) ? EventType.LINK_DELETED : EventType.LINK_UPDATED,
                entry.subject(),
                after.path("version").asLong(),
                entry.at(),
                after.without("passwordChange"),
                before));
    }

    private static boolean isDeleted(JsonNode link) {
        return link.path("state").asText().equals("deleted");
    }

    /** Each version of a link is stored once, so it names its event. */
    private static Event event(
            EventType type, String linkId, long version, Instant at, JsonNode link, @Nullable JsonNode before) {
        String id = "evt_" + Tokens.digest(linkId + "#" + version).substring(0, 24);
        return new Event(id, new Delivery.Message(type, at, link, null), link, before);
    }
}
