package waypost.management.audit;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;
import waypost.core.storage.Write;
import waypost.management.api.ApiJson;

/** Stores each change in one transaction with its audit entry, so that neither exists without the other. */
public final class AuditLog {
    /** The brand of changes that concern no one brand, such as a block on a host. */
    public static final String PLATFORM = "platform";

    private final Tables tables;
    private final Clock clock;

    public AuditLog(Tables tables, Clock clock) {
        this.tables = tables;
        this.clock = clock;
    }

    public static Query ofSubject(String subject) {
        return Query.of(TableName.CONTROL, "audit#" + subject);
    }

    public static Query ofBrand(String brandId) {
        return Query.of(TableName.CONTROL, Index.BY_OWNER, "audit#" + brandId);
    }

    public static Query byKey(String keyId) {
        return Query.of(TableName.CONTROL, Index.BY_TOPIC, "audit-by#" + keyId);
    }

    /** An entry for this moment. Give views, never stored records, which may hold secrets. */
    public AuditEntry entry(
            String keyId,
            String action,
            String brandId,
            String subject,
            @Nullable Object before,
            @Nullable Object after) {
        return new AuditEntry(
                clock.instant(),
                keyId,
                action,
                brandId,
                subject,
                before == null ? null : ApiJson.tree(before),
                after == null ? null : ApiJson.tree(after));
    }

    /** Makes the writes and stores the entry, or, if a condition fails, does neither and returns false. */
    public boolean commit(AuditEntry entry, List<? extends Write> writes) {
        List<Write> all = new ArrayList<>(writes);
        all.add(write(
                entry,
                !writes.isEmpty() && writes.getFirst() instanceof Write.OfItem put
                        ? put.item().version()
                        : 0));
        return tables.transact(all);
    }

    /** As {@link #commit}, in the form that {@code Contention.retry} takes: the result, unless a condition fails. */
    public <T> Optional<T> attempt(AuditEntry entry, List<? extends Write> writes, T result) {
        return commit(entry, writes) ? Optional.of(result) : Optional.empty();
    }

    /** The write that stores an entry. The subject's new version keeps its entries in order when two share a time. */
    public Write write(AuditEntry entry, long version) {
        String sort = SortKeys.of(entry.at()) + "#" + SortKeys.of(version) + "#" + Tokens.random(8);
        Item item = Item.of(TableName.CONTROL.key("audit#" + entry.subject(), sort), entry)
                .indexed(Index.BY_OWNER, "audit#" + entry.brandId(), sort)
                .indexed(Index.BY_TOPIC, "audit-by#" + entry.keyId(), sort);
        return new Write.Put(item);
    }
}
