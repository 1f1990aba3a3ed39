package waypost.management.webhook;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import waypost.core.http.Problem;
import waypost.core.storage.Contention;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Query;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.management.api.Idempotency;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;

/** Stores webhooks, each change with its audit entry. */
public final class WebhookRepository {
    private static final Query TAKING_CLICKS = Query.of(TableName.CONTROL, Index.BY_TOPIC, "click-webhooks");
    private static final Query TAKING_LINK_EVENTS = Query.of(TableName.CONTROL, Index.BY_OWNER, "link-webhooks");

    private record Rotation(@JsonProperty("webhookId") String webhookId) implements Stored {}

    private final Tables tables;
    private final DeliveryRepository deliveries;
    private final AuditLog audit;

    public WebhookRepository(Tables tables, DeliveryRepository deliveries, AuditLog audit) {
        this.tables = tables;
        this.deliveries = deliveries;
        this.audit = audit;
    }

    public Optional<Webhook> find(String brandId, String id) {
        return tables.get(key(brandId, id)).map(item -> item.read(Webhook.class));
    }

    public Webhook require(String brandId, String id) {
        return find(brandId, id).orElseThrow(() -> Problem.notFound("webhook"));
    }

    public List<Webhook> ofBrand(String brandId) {
        return tables.queryAll(list(brandId))
                .map(item -> item.read(Webhook.class))
                .toList();
    }

    public Page<Webhook> page(String brandId, PageRequest page) {
        return tables.query(list(brandId).page(page)).map(item -> item.read(Webhook.class));
    }

    /** The webhooks of every brand that take clicks. */
    public Stream<Webhook> takingClicks() {
        return tables.queryAll(TAKING_CLICKS).map(item -> item.read(Webhook.class));
    }

    /** The webhooks of every brand that take any of {@link EventType#LINK_EVENTS}. */
    public Stream<Webhook> takingLinkEvents() {
        return tables.queryAll(TAKING_LINK_EVENTS).map(item -> item.read(Webhook.class));
    }

    /**
     * Gives whichever webhook is stored under the id, and refuses the id of a deleted one.
     *
     * @param feedEnd the click feed's present end, from which the webhook gets clicks
     */
    public Webhook create(String keyId, Webhook webhook, String feedEnd) {
        // The audit log outlives a webhook, so it knows of a deleted one too.
        if (audit.firstOf(webhook.id()).isEmpty()) {
            List<Write> writes = new ArrayList<>(
                    List.of(new Write.PutIfAbsent(toItem(webhook)), deliveries.resetBookmark(webhook.id(), feedEnd)));
            writes.addAll(newLinkBookmarks(List.of(), webhook, webhook.createdAt()));
            audit.commit(
                    audit.entry(
                            keyId, "webhook.created", webhook.brandId(), webhook.id(), null, WebhookView.of(webhook)),
                    writes);
        }
        return find(webhook.brandId(), webhook.id())
                .orElseThrow(
                        () -> Problem.conflict(
                                "webhook_deleted",
                                "This request made a webhook that has been deleted since. To make another, use a new Idempotency-Key."));
    }

    /** A webhook that newly asks for clicks gets them from its brand's {@code feedEnd}; one that was only disabled catches up. */
    public Webhook change(
            String keyId, String action, Webhook known, UnaryOperator<String> feedEnd, UnaryOperator<Webhook> change) {
        return Contention.retry(() -> {
            Webhook before = require(known.brandId(), known.id());
            Webhook after = change.apply(before);
            if (after.settings().equals(before.settings()) && after.signer().equals(before.signer())) {
                return Optional.of(before);
            }
            List<Write> writes = new ArrayList<>(List.of(Write.after(before.version(), toItem(after))));
            if (asksForClicks(after) && !asksForClicks(before)) {
                writes.add(deliveries.resetBookmark(after.id(), feedEnd.apply(after.brandId())));
            }
            AuditEntry entry = entry(keyId, action, before, after);
            writes.addAll(newLinkBookmarks(before.settings().events(), after, entry.at()));
            return audit.attempt(entry, writes, after);
        });
    }

    /** Replaces the secret once for each {@code rotationId}. A repeat gives the webhook as it is now, whatever came between. */
    public Webhook rotate(String keyId, Webhook known, String rotationId, Instant oldSecretUntil) {
        Key mark = TableName.CONTROL.key("rotation#" + rotationId);
        return Contention.retry(() -> {
            // Read first, so that the webhook has the secret of a rotation that is found.
            boolean done = tables.get(mark).isPresent();
            Webhook before = require(known.brandId(), known.id());
            if (done) {
                return Optional.of(before);
            }
            Webhook after = before.changed(before.settings(), before.signer().rotated(oldSecretUntil));
            AuditEntry entry = entry(keyId, "webhook.rotated", before, after);
            List<Write> writes = List.of(
                    Write.after(before.version(), toItem(after)),
                    new Write.PutIfAbsent(Item.of(mark, new Rotation(after.id()))
                            .expiring(entry.at().plus(Idempotency.LIFETIME))));
            return audit.attempt(entry, writes, after);
        });
    }

    /** Its deliveries can no longer be read, are never tried again, and expire by themselves. */
    public void delete(String keyId, Webhook webhook) {
        audit.commit(
                audit.entry(keyId, "webhook.deleted", webhook.brandId(), webhook.id(), WebhookView.of(webhook), null),
                Stream.concat(
                                Stream.of(new Write.Delete(key(webhook.brandId(), webhook.id()))),
                                deliveries.deleteBookmarks(webhook.id()))
                        .toList());
    }

    /** A type of link event starts at the moment that it is asked for. */
    private List<Write> newLinkBookmarks(List<EventType> earlier, Webhook webhook, Instant now) {
        return EventType.LINK_EVENTS.stream()
                .filter(type -> webhook.settings().events().contains(type) && !earlier.contains(type))
                .map(type -> deliveries.resetLinkBookmark(webhook.id(), type, now))
                .toList();
    }

    private AuditEntry entry(String keyId, String action, Webhook before, Webhook after) {
        return audit.entry(keyId, action, after.brandId(), after.id(), WebhookView.of(before), WebhookView.of(after));
    }

    private static boolean asksForClicks(Webhook webhook) {
        return webhook.settings().events().contains(EventType.CLICKS);
    }

    private static Key key(String brandId, String id) {
        return TableName.CONTROL.key(list(brandId).partition(), id);
    }

    private static Query list(String brandId) {
        return Query.of(TableName.CONTROL, "webhooks#" + brandId);
    }

    private static Item toItem(Webhook webhook) {
        Item item = Item.of(key(webhook.brandId(), webhook.id()), webhook).withVersion(webhook.version());
        if (EventType.LINK_EVENTS.stream().anyMatch(webhook::takes)) {
            item = item.listedIn(TAKING_LINK_EVENTS, webhook.id());
        }
        return webhook.takes(EventType.CLICKS) ? item.listedIn(TAKING_CLICKS, webhook.id()) : item;
    }
}
