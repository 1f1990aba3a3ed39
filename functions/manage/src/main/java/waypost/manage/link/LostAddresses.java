package waypost.manage.link;

import java.util.List;
import java.util.stream.Stream;
import waypost.core.link.Link;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;

/**
 * Finds the addresses that a link lost when an earlier release changed its sender header. That release kept them only in
 * the audit log, which a tap cannot read, so the link takes them back at its next edit.
 */
public final class LostAddresses {
    private static final int MAX_ENTRIES = 100;

    private final AuditLog audit;

    public LostAddresses(AuditLog audit) {
        this.audit = audit;
    }

    /** Sender headers that the link has had and may not know of; empty text for none. */
    List<String> sendersOf(Link link) {
        if (link.version() == 1 || newest(link, 1).allMatch(LostAddresses::keptAddresses)) {
            return List.of();
        }
        return newest(link, MAX_ENTRIES)
                .takeWhile(entry -> !keptAddresses(entry))
                .flatMap(entry -> Stream.ofNullable(entry.before()))
                .filter(view -> view.has("shortUrl"))
                .map(view -> view.path("sender").asText(""))
                .distinct()
                .toList();
    }

    private Stream<AuditEntry> newest(Link link, int limit) {
        return audit.ofSubject(link.key().id(), null, LinkHistory.LAST, limit).map(AuditLog.Logged::entry);
    }

    /** Such an edit has already taken back all that came before it. */
    private static boolean keptAddresses(AuditEntry entry) {
        return entry.action().equals(LinkHistory.EDITED)
                && entry.after() != null
                && entry.after().has("formerUrls");
    }
}
