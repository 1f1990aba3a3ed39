package waypost.manage.brand;

import java.time.Instant;
import java.util.Optional;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.Tokens;
import waypost.management.access.Access;
import waypost.management.api.Call;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;
import waypost.management.office.Office;

/** Lists changes. The making of a link is not among them: the link itself records who made it and when. */
public final class AuditRoutes {
    private AuditRoutes() {}

    public static void addTo(Router router, Office office) {
        router.add(
                ranged(Operation.get(
                        "/v1/audit", "listAudit", "List the brand's changes, newest first", Access.VIEWER)),
                call -> list(call, office, AuditLog.ofBrand(call.brand().id())));
        router.add(
                ranged(Operation.get(
                                "/v1/admin/audit",
                                "listAnyAudit",
                                "List one key's or one brand's changes, newest first",
                                Access.OPERATOR))
                        .query("keyId", "An API key's id, or 'operator' (the default) or 'screening'")
                        .query("brandId", "A brand's id, or 'platform', instead of a key"),
                call -> {
                    if (call.query("keyId").isPresent() && call.query("brandId").isPresent()) {
                        throw Problem.invalid("brandId", "give a key or a brand, not both");
                    }
                    return list(
                            call,
                            office,
                            id(call, "brandId")
                                    .map(AuditLog::ofBrand)
                                    .orElseGet(() ->
                                            AuditLog.byKey(id(call, "keyId").orElse("operator"))));
                });
    }

    private static Operation ranged(Operation operation) {
        return operation
                .query("from", Instant.class, "The earliest time")
                .query("to", Instant.class, "The time to stop before")
                .lists(AuditEntry.class);
    }

    private static Optional<String> id(Call call, String name) {
        if (call.query(name).filter(id -> !Tokens.isId(id)).isPresent()) {
            throw Problem.invalid(name, "this is not an id");
        }
        return call.query(name);
    }

    private static Reply list(Call call, Office office, Query entries) {
        String from = call.queryTime("from").map(SortKeys::of).orElse(null);
        String to = call.queryTime("to").map(SortKeys::of).orElse(null);
        if (from != null && to != null && from.compareTo(to) > 0) {
            throw Problem.invalid("to", "this must come after 'from'");
        }
        return call.reply(office.tables()
                .query(call.page(entries.between(from, to).reversed()))
                .map(item -> item.read(AuditEntry.class)));
    }
}
