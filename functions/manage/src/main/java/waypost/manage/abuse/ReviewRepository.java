package waypost.manage.abuse;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Consistency;
import waypost.core.storage.Contention;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.management.api.TextSearch;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;

/** Stores reviews, each change with its audit entry. */
public final class ReviewRepository {
    private final Tables tables;
    private final AuditLog audit;

    public ReviewRepository(Tables tables, AuditLog audit) {
        this.tables = tables;
        this.audit = audit;
    }

    Optional<Review> find(String id) {
        return tables.get(key(id)).map(item -> item.read(Review.class));
    }

    /** {@code what} is audited, under the platform unless the owner may see it. */
    Review change(Review ifAbsent, String keyId, String action, @Nullable Record what, UnaryOperator<Review> change) {
        String auditedUnder = what instanceof Review.Appeal ? ifAbsent.brandId() : AuditLog.PLATFORM;
        return Contention.retry(() -> {
            Optional<Item> stored = tables.get(key(ifAbsent.id()));
            Review before = stored.map(item -> item.read(Review.class)).orElse(ifAbsent);
            Review after = change.apply(before);
            if (after.equals(before)) {
                return Optional.of(before);
            }
            AuditEntry entry = audit.entry(keyId, action, auditedUnder, after.id(), null, what);
            Write write = Write.after(stored.map(Item::version).orElse(0L), toItem(after));
            return audit.attempt(entry, List.of(write), after);
        });
    }

    /** Open reviews, longest waiting first, or closed ones, newest first. */
    Page<Review> page(
            boolean open, TextSearch search, Function<List<Review>, Function<Review, String>> texts, PageRequest page) {
        return search.pageByBatch(tables, open ? list(true) : list(false).reversed(), page, Review.class, texts);
    }

    /** By each review's id, that of the link that it was last about, or else of its target. */
    public Map<String, String> subjectsOf(List<String> ids) {
        return tables.getAll(ids.stream().map(ReviewRepository::key).toList(), Consistency.STRONG).values().stream()
                .map(item -> item.read(Review.class))
                .collect(Collectors.toMap(
                        Review::id,
                        review -> requireNonNullElse(
                                review.linkId(), review.target().id())));
    }

    private static Key key(String id) {
        return TableName.CONTROL.key("review#" + id);
    }

    private static Query list(boolean open) {
        return Query.of(TableName.CONTROL, Index.BY_TOPIC, open ? "reviews#open" : "reviews#closed");
    }

    private static Item toItem(Review review) {
        return Item.of(key(review.id()), review)
                .listedIn(list(review.open()), SortKeys.of(review.openedAt()) + "#" + review.id());
    }
}
