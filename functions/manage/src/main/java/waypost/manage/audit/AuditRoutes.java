package waypost.manage.audit;

import java.time.Instant;
import java.util.Optional;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.storage.Tokens;
import waypost.management.access.Access;
import waypost.management.access.Caller;
import waypost.management.api.Call;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.audit.AuditPeriod;

/** Lists changes. The making of a link is not among them: the link itself records who made it and when. */
public final class AuditRoutes {
    private final AuditService audit;

    public AuditRoutes(AuditService audit) {
        this.audit = audit;
    }

    public void addTo(Router router) {
        router.add(
                ranged(Operation.get(
                        "/v1/audit", "listAudit", "List the brand's changes, newest first", Access.VIEWER)),
                call -> call.reply(audit.ofBrand(call.caller(), call.brand().id(), period(call), call.page())));
        router.add(
                ranged(Operation.get(
                                "/v1/admin/audit",
                                "listAnyAudit",
                                "List one key's or one brand's changes, newest first",
                                Access.OPERATOR))
                        .query("keyId", "An API key's id, or 'operator' (the default) or 'screening'")
                        .query("brandId", "A brand's id, or 'platform', instead of a key"),
                this::listAny);
    }

    private static Operation ranged(Operation operation) {
        return operation
                .query("from", Instant.class, "The earliest time")
                .query("to", Instant.class, "The time to stop before")
                .lists(AuditEntryView.class);
    }

    private static Optional<String> id(Call call, String name) {
        if (call.query(name).filter(id -> !Tokens.isId(id)).isPresent()) {
            throw Problem.invalid(name, "this is not an id");
        }
        return call.query(name);
    }

    private Reply listAny(Call call) {
        if (call.query("keyId").isPresent() && call.query("brandId").isPresent()) {
            throw Problem.invalid("brandId", "give a key or a brand, not both");
        }
        Optional<String> brandId = id(call, "brandId");
        return call.reply(
                brandId.isPresent()
                        ? audit.ofBrand(call.caller(), brandId.get(), period(call), call.page())
                        : audit.byKey(
                                call.caller(),
                                id(call, "keyId").orElse(Caller.Operator.KEY_ID),
                                period(call),
                                call.page()));
    }

    private static AuditPeriod period(Call call) {
        return new AuditPeriod(
                call.queryTime("from").orElse(null), call.queryTime("to").orElse(null));
    }
}
