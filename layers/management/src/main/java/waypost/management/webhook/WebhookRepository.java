package waypost.management.webhook;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import waypost.core.http.Problem;
import waypost.core.storage.Contention;
import waypost.core.storage.Item;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;
import waypost.management.office.Office;

/** Stores webhooks, each change with its audit entry. */
public final class WebhookRepository {
    private final Tables tables;
    private final AuditLog audit;

    public WebhookRepository(Office office) {
        tables = office.tables();
        audit = office.audit();
    }

    public Optional<Webhook> find(String brandId, String id) {
        return tables.get(Webhook.storageKey(brandId, id)).map(item -> item.read(Webhook.class));
    }

    public Webhook require(String brandId, String id) {
        return find(brandId, id).orElseThrow(() -> Problem.notFound("webhook"));
    }

    public List<Webhook> ofBrand(String brandId) {
        return tables.queryAll(Webhook.ofBrand(brandId))
                .map(item -> item.read(Webhook.class))
                .toList();
    }

    /**
     * Gives whichever webhook is stored under the id.
     *
     * @param feedEnd the click feed's present end, from which the webhook gets clicks
     */
    public Webhook create(String keyId, Webhook webhook, String feedEnd) {
        if (ofBrand(webhook.brandId()).stream()
                        .filter(other -> !other.id().equals(webhook.id()))
                        .count()
                >= Webhook.MAX_PER_BRAND) {
            throw Problem.conflict(
                    "too_many_webhooks",
                    "A brand has at most " + Webhook.MAX_PER_BRAND + " webhooks. Delete one first.");
        }
        audit.commit(
                audit.entry(keyId, "webhook.created", webhook.brandId(), webhook.id(), null, WebhookView.of(webhook)),
                List.of(new Write.PutIfAbsent(webhook.toItem()), bookmark(webhook, feedEnd)));
        return require(webhook.brandId(), webhook.id());
    }

    /** A webhook that newly asks for clicks gets them from {@code feedEnd}; one that was only disabled catches up. */
    public Webhook change(
            String keyId, String action, Webhook known, Supplier<String> feedEnd, UnaryOperator<Webhook> change) {
        return Contention.retry(() -> {
            Webhook before = require(known.brandId(), known.id());
            Webhook after = change.apply(before);
            if (after.settings().equals(before.settings()) && after.signer().equals(before.signer())) {
                return Optional.of(before);
            }
            List<Write> writes = new ArrayList<>(List.of(Write.after(before.version(), after.toItem())));
            if (asksForClicks(after) && !asksForClicks(before)) {
                writes.add(bookmark(after, feedEnd.get()));
            }
            AuditEntry entry = audit.entry(
                    keyId, action, after.brandId(), after.id(), WebhookView.of(before), WebhookView.of(after));
            return audit.attempt(entry, writes, after);
        });
    }

    /** Its deliveries can no longer be read, are never tried again, and expire by themselves. */
    public void delete(String keyId, Webhook webhook) {
        audit.commit(
                audit.entry(keyId, "webhook.deleted", webhook.brandId(), webhook.id(), WebhookView.of(webhook), null),
                List.of(
                        new Write.Delete(Webhook.storageKey(webhook.brandId(), webhook.id())),
                        new Write.Delete(Bookmark.storageKey(webhook.id()))));
    }

    private static boolean asksForClicks(Webhook webhook) {
        return webhook.settings().events().contains(EventType.CLICKS);
    }

    private Write bookmark(Webhook webhook, String cursor) {
        return Write.after(
                tables.get(Bookmark.storageKey(webhook.id())).map(Item::version).orElse(0L),
                new Bookmark(cursor, null).toItem(webhook.id()));
    }
}
