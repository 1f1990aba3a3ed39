package waypost.manage.domain;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.http.Hosts;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.storage.Contention;
import waypost.management.access.Access;
import waypost.management.api.Call;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.domain.DomainHosting;
import waypost.management.domain.DomainRegistration;
import waypost.management.domain.DomainRegistry;
import waypost.management.domain.DomainRequest;
import waypost.management.domain.DomainView;
import waypost.management.office.Office;
import waypost.management.url.HostNames;

/** A brand registers and sets up its own domains; the operator sees them all, and can vouch for one or take it away. */
public final class DomainRoutes {
    private static final String OWN = "/v1/domains";
    private static final String ALL = "/v1/admin/domains";
    private static final String WHICH_BRAND = "Needed when several brands have registered the domain";

    public record DomainVerification(
            @JsonPropertyDescription(WHICH_BRAND) @Nullable String brandId,

            @JsonPropertyDescription("Take the domain from the brand that holds it, whose links on it then stop")
            @Nullable
            Boolean takeOver) {}

    private final Office office;
    private final DomainRegistry registry;

    private DomainRoutes(Office office) {
        this.office = office;
        this.registry = new DomainRegistry(office);
    }

    public static void addTo(Router router, Office office) {
        DomainRoutes routes = new DomainRoutes(office);
        routes.addForBrands(router);
        routes.addForOperator(router);
    }

    private void addForBrands(Router router) {
        router.add(
                Operation.post(OWN, "registerDomain", "Register a domain", Access.ADMIN)
                        .takes(DomainRequest.class)
                        .gives(201, DomainView.class),
                this::register);
        router.add(
                Operation.get(OWN, "listDomains", "List the brand's domains by name", Access.VIEWER)
                        .lists(DomainView.class),
                call -> call.reply(registry.list(
                        call.page(DomainRegistration.ofBrand(call.brand().id())))));
        router.add(
                Operation.get(OWN + "/{domain}", "getDomain", "Read a domain and its next step", Access.VIEWER)
                        .gives(200, DomainView.class),
                call -> reply(call, registry.read(domain(call), call.brand().id())));
        router.add(
                Operation.patch(OWN + "/{domain}", "editDomain", "Change a domain's redirects and files", Access.ADMIN)
                        .takes(DomainRequest.class, "domain")
                        .versioned()
                        .gives(200, DomainView.class),
                this::edit);
        router.add(
                Operation.post(
                                OWN + "/{domain}/check",
                                "checkDomain",
                                "Have a domain checked within a minute",
                                Access.ADMIN)
                        .gives(202, DomainView.class),
                call -> reply(
                        call, registry.checkSoon(domain(call), call.brand().id())));
        router.add(
                Operation.delete(
                        OWN + "/{domain}", "releaseDomain", "Give a domain up, which stops its links", Access.ADMIN),
                call -> release(call, call.brand().id()));
    }

    private void addForOperator(Router router) {
        router.add(
                Operation.get(ALL, "listAllDomains", "List every brand's domains by name", Access.OPERATOR)
                        .query("domain", "Only the registrations of this domain")
                        .lists(DomainView.class),
                call -> call.reply(registry.list(call.page(call.query("domain")
                        .map(name -> DomainRegistration.ofDomain(new Domain(HostNames.require("domain", name))))
                        .orElseGet(DomainRegistration::all)))));
        router.add(
                Operation.post(ALL + "/{domain}/verify", "verifyDomain", "Mark a domain verified", Access.OPERATOR)
                        .takes(DomainVerification.class)
                        .gives(200, DomainView.class),
                this::verify);
        router.add(
                Operation.delete(ALL + "/{domain}", "removeDomain", "Take a domain from a brand", Access.OPERATOR)
                        .query("brandId", WHICH_BRAND),
                call -> release(
                        call, claimant(domain(call), call.query("brandId").orElse(null))));
    }

    private Reply register(Call call) {
        DomainRequest request = call.body(DomainRequest.class);
        return reply(
                call,
                registry.register(
                        call.caller().keyId(),
                        request.checkDomain(office),
                        call.brand().id(),
                        request.checkContent(call.brand(), office.destinations())));
    }

    private Reply edit(Call call) {
        return reply(
                call,
                registry.edit(call.caller().keyId(), domain(call), call.brand().id(), registration -> {
                    call.checkVersion(registration.version());
                    return call.patch(DomainRequest.of(registration), DomainRequest.class)
                            .checkContent(call.brand(), office.destinations());
                }));
    }

    private Reply verify(Call call) {
        Domain domain = domain(call);
        DomainVerification request = call.body(DomainVerification.class);
        String brandId = claimant(domain, request.brandId());
        return reply(call, Contention.retry(() -> {
            DomainHosting hosting = registry.hosting(domain);
            String holder = hosting.holder();
            if (holder != null && !holder.equals(brandId) && !requireNonNullElse(request.takeOver(), false)) {
                throw Problem.conflict(
                        "domain_taken",
                        "Brand " + holder + " holds " + domain
                                + ". Set takeOver to move it and stop that brand's links on it.");
            }
            return registry.verify(call.caller().keyId(), hosting, brandId, DomainRegistration.Verifier.OPERATOR);
        }));
    }

    private Reply release(Call call, String brandId) {
        registry.release(call.caller().keyId(), domain(call), brandId);
        return call.done();
    }

    /** The brand that the operator means. */
    private String claimant(Domain domain, @Nullable String named) {
        List<String> brands = registry.claimsTo(domain).stream()
                .map(DomainRegistration::brandId)
                .filter(id -> named == null || named.equals(id))
                .toList();
        if (brands.size() > 1) {
            throw Problem.invalid("brandId", "name one of the brands that registered it: " + String.join(", ", brands));
        }
        return brands.stream().findFirst().orElseThrow(() -> Problem.notFound("domain"));
    }

    private static Domain domain(Call call) {
        return HostNames.parse(call.path("domain"))
                .map(name -> new Domain(Hosts.withoutFinalDot(name)))
                .orElseThrow(() -> Problem.notFound("domain"));
    }

    private static Reply reply(Call call, DomainView domain) {
        return call.reply(domain, domain.version());
    }
}
