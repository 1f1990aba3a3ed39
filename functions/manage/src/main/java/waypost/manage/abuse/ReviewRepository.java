package waypost.manage.abuse;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import waypost.core.link.Link;
import waypost.core.storage.Contention;
import waypost.core.storage.Item;
import waypost.core.storage.Write;
import waypost.management.abuse.BlockTarget;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;
import waypost.management.office.Office;

/** Stores reviews, each change with its audit entry. */
final class ReviewRepository {
    private final Office office;

    ReviewRepository(Office office) {
        this.office = office;
    }

    /** A personal link shares its campaign's review, unless it has been held by itself. */
    static BlockTarget targetOf(Link link) {
        String campaignId = link.settings().campaignId();
        boolean heldAlone =
                link.restrictions().block() != null || link.restrictions().suspicion() != null;
        return campaignId != null && link.settings().destinations().findAny().isEmpty() && !heldAlone
                ? new BlockTarget(BlockTarget.Scope.CAMPAIGN, campaignId)
                : BlockTarget.of(link);
    }

    Optional<Review> find(String id) {
        return office.tables().get(Review.storageKey(id)).map(item -> item.read(Review.class));
    }

    /** Changes the review that a link falls under, making it if there is none. */
    Review change(Link link, String keyId, String action, @Nullable Record what, UnaryOperator<Review> change) {
        return change(Review.blank(targetOf(link), link), keyId, action, what, change);
    }

    /** {@code what} is audited, under the platform unless the owner may see it. */
    Review change(Review ifAbsent, String keyId, String action, @Nullable Record what, UnaryOperator<Review> change) {
        String auditedUnder = what instanceof Review.Appeal ? ifAbsent.brandId() : AuditLog.PLATFORM;
        return Contention.retry(() -> {
            Optional<Item> stored = office.tables().get(Review.storageKey(ifAbsent.id()));
            Review before = stored.map(item -> item.read(Review.class)).orElse(ifAbsent);
            Review after = change.apply(before);
            if (after.equals(before)) {
                return Optional.of(before);
            }
            AuditEntry entry = office.audit().entry(keyId, action, auditedUnder, after.id(), null, what);
            Write write = Write.after(stored.map(Item::version).orElse(0L), after.toItem());
            return office.audit().attempt(entry, List.of(write), after);
        });
    }
}
