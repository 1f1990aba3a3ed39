package waypost.manage.audit;

import java.util.Set;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.management.access.Actor;
import waypost.management.access.Caller;
import waypost.management.access.Role;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;
import waypost.management.audit.AuditPeriod;

/** Reads the audit log for a caller. An entry is stored whole, and cut here to what its reader may see. */
public final class AuditService {
    /** The kinds of thing that any key of their brand can read. A kind that is not named here is for admins alone. */
    private static final Set<String> OPEN_KINDS =
            Set.of("brand", "campaign", "domain", "job", "link", "review", "share");

    /** The operator manages brands' keys, but not their webhooks. */
    private static final Set<String> OPERATORS_KINDS = Set.of("day", "host", "key", "page", "replay");

    private final AuditLog audit;
    private final AuditNames names;

    public AuditService(AuditLog audit, AuditNames names) {
        this.audit = audit;
        this.names = names;
    }

    Page<AuditEntryView> ofBrand(Caller reader, String brandId, AuditPeriod period, PageRequest page) {
        return views(reader, audit.ofBrand(brandId, period, page));
    }

    Page<AuditEntryView> byKey(Caller reader, String keyId, AuditPeriod period, PageRequest page) {
        return views(reader, audit.byKey(keyId, period, page));
    }

    private Page<AuditEntryView> views(Caller reader, Page<AuditEntry> stored) {
        Page<AuditEntry> cut = stored.map(entry -> mayRead(reader, entry) ? entry : entry.withoutContent());
        AuditNames.Found found = names.in(cut.items());
        return cut.map(entry -> new AuditEntryView(
                entry.at(),
                entry.keyId(),
                found.of(entry.keyId()),
                entry.action(),
                entry.brandId(),
                entry.subject(),
                found.ofSubject(entry),
                entry.before(),
                entry.after(),
                !mayRead(reader, entry),
                found.referredToBy(entry),
                entry.jobId()));
    }

    private static boolean mayRead(Caller reader, AuditEntry entry) {
        return OPEN_KINDS.contains(entry.kind())
                || (reader instanceof Actor actor
                        ? actor.role() == Role.ADMIN
                        : OPERATORS_KINDS.contains(entry.kind()));
    }
}
