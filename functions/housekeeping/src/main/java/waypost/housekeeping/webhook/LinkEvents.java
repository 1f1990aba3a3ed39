package waypost.housekeeping.webhook;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import waypost.core.storage.Parallel;
import waypost.core.storage.Query;
import waypost.core.storage.Versioned;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.DeliveryRepository;
import waypost.management.webhook.EventType;
import waypost.management.webhook.LinkBookmark;
import waypost.management.webhook.Outbox;
import waypost.management.webhook.Webhook;
import waypost.management.webhook.WebhookRepository;

/**
 * Stores a delivery for each link event that a webhook takes. The bookmark moves only after that, and an event always has
 * the same id, so a run that dies or overlaps another loses and repeats nothing. It calls no receiver itself.
 */
public final class LinkEvents {
    private static final int ENTRIES_A_PAGE = 100;

    /** While a receiver fails, the rest wait in their list. A bulk edit would otherwise fill the platform's retries. */
    private static final int EVENTS_WHILE_FAILING = 10;

    /** A delivery takes 2 write units, and a webhook's deliveries share partitions of the indexes. */
    private static final int WRITES_AT_ONCE = 2;

    private final WebhookRepository webhooks;
    private final DeliveryRepository deliveries;
    private final LinkEventSource source;
    private final OutboxSender sender;
    private final Clock clock;

    public LinkEvents(
            WebhookRepository webhooks,
            DeliveryRepository deliveries,
            LinkEventSource source,
            OutboxSender sender,
            Clock clock) {
        this.webhooks = webhooks;
        this.deliveries = deliveries;
        this.source = source;
        this.sender = sender;
        this.clock = clock;
    }

    /** Takes a page of each type, so a flood of new links holds up no deletion. Gives whether there may be more now. */
    boolean storeNext(Webhook listed) {
        boolean more = false;
        for (EventType type : EventType.LINK_EVENTS) {
            more |= listed.takes(type) && advance(listed, type);
        }
        return more;
    }

    /** Reads a page in each pass, and gives whether there may be more to read now. */
    private boolean advance(Webhook listed, EventType type) {
        Optional<Versioned<LinkBookmark>> stored = deliveries.linkBookmark(listed.id(), type);
        if (stored.isEmpty()) {
            return false;
        }
        LinkBookmark bookmark = stored.get().value();
        Instant now = clock.instant();
        boolean more = false;
        for (int pass = 0; pass < LinkBookmark.LAGS.size(); pass++) {
            String from = bookmark.from(pass, now);
            String upTo = bookmark.upTo(pass, now);
            List<LinkEventSource.Entry> page = Query.compare(from, upTo) < 0
                    ? source.read(listed.brandId(), type, from, upTo, ENTRIES_A_PAGE)
                    : List.of();
            int done = page.isEmpty() ? 0 : store(listed, type, page);
            if (done > 0) {
                bookmark = bookmark.moved(pass, page.get(done - 1).position(), now);
            }
            more |= done == ENTRIES_A_PAGE;
            if (done < page.size()) {
                more = false;
                break;
            }
        }
        return !bookmark.equals(stored.get().value())
                && deliveries.saveLinkBookmark(listed.id(), type, stored.get().version(), bookmark)
                && more;
    }

    /** Gives how many of the page's first entries are dealt with. */
    private int store(Webhook listed, EventType type, List<LinkEventSource.Entry> page) {
        // The list of webhooks is an index, which may lag behind a change.
        Optional<Webhook> current = webhooks.find(listed.brandId(), listed.id()).filter(found -> found.takes(type));
        if (current.isEmpty()) {
            return 0;
        }
        Webhook webhook = current.get();
        List<Delivery> missing = deliveries.unstored(page.stream()
                .flatMap(entry -> entry.event().stream())
                .filter(event -> event.passes(webhook.filter()))
                .map(event -> Delivery.createWaiting(event.id(), webhook, event.message()))
                .toList());
        if (missing.isEmpty()) {
            return page.size();
        }
        Outbox outbox = sender.watch(webhook.brandId());
        List<Delivery> taken = outbox.failing(webhook).isPresent()
                ? missing.stream().limit(EVENTS_WHILE_FAILING).toList()
                : missing;
        Parallel.forEach(taken, WRITES_AT_ONCE, deliveries::save);
        sender.askForTurn(webhook.brandId());
        if (taken.size() == missing.size()) {
            return page.size();
        }
        Optional<String> firstLeft = Optional.of(missing.get(taken.size()).id());
        return (int) page.stream()
                .takeWhile(
                        entry -> !entry.event().map(LinkEventSource.Event::id).equals(firstLeft))
                .count();
    }
}
