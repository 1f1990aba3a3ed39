package waypost.manage.abuse;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import waypost.audit.Audit;
import waypost.audit.AuditEntry;
import waypost.block.Target;
import waypost.link.Link;
import waypost.office.Office;
import waypost.storage.Contention;
import waypost.storage.Item;
import waypost.storage.Write;

/** Stores reviews, each change with its audit entry. */
final class Reviews {
    private final Office office;

    Reviews(Office office) {
        this.office = office;
    }

    /** A personal link shares its campaign's review, unless it has been held by itself. */
    static Target targetOf(Link link) {
        String campaignId = link.terms().campaignId();
        boolean heldAlone = link.standing().block() != null || link.standing().suspicion() != null;
        return campaignId != null && link.terms().destinations().findAny().isEmpty() && !heldAlone
                ? new Target(Target.Scope.CAMPAIGN, campaignId)
                : Target.of(link);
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
        String auditedUnder = what instanceof Review.Appeal ? ifAbsent.brandId() : Audit.PLATFORM;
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
