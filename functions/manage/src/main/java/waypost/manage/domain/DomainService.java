package waypost.manage.domain;

import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.domain.SharedHosts;
import waypost.core.http.Problem;
import waypost.core.storage.Contention;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.management.access.Actor;
import waypost.management.api.IfMatch;
import waypost.management.api.Patch;
import waypost.management.domain.DomainHosting;
import waypost.management.domain.DomainRegistration;
import waypost.management.domain.DomainRegistry;
import waypost.management.domain.DomainRepository;
import waypost.management.domain.DomainView;
import waypost.management.url.DestinationPolicy;
import waypost.management.url.ShortUrls;

/** What brands and the operator may do with branded domains. */
public final class DomainService {
    private final DomainRegistry registry;
    private final DomainRepository domains;
    private final DestinationPolicy destinations;
    private final ShortUrls shortUrls;
    private final SharedHosts sharedHosts;

    public DomainService(
            DomainRegistry registry,
            DomainRepository domains,
            DestinationPolicy destinations,
            ShortUrls shortUrls,
            SharedHosts sharedHosts) {
        this.registry = registry;
        this.domains = domains;
        this.destinations = destinations;
        this.shortUrls = shortUrls;
        this.sharedHosts = sharedHosts;
    }

    DomainView register(Actor actor, DomainRequest request) {
        return registry.register(
                actor.keyId(),
                request.checkDomain(shortUrls, sharedHosts),
                actor.brand().id(),
                request.checkContent(actor.brand(), destinations));
    }

    DomainView get(Actor actor, Domain domain) {
        return registry.read(domain, actor.brand().id());
    }

    Page<DomainView> list(Actor actor, PageRequest page) {
        return registry.views(domains.pageOfBrand(actor.brand().id(), page));
    }

    DomainView edit(Actor actor, Domain domain, IfMatch ifMatch, Patch<DomainRequest> patch) {
        return registry.edit(actor.keyId(), domain, actor.brand().id(), registration -> {
            ifMatch.check(registration.version());
            return patch.applyTo(DomainRequest.of(registration)).checkContent(actor.brand(), destinations);
        });
    }

    DomainView checkSoon(Actor actor, Domain domain) {
        return registry.checkSoon(domain, actor.brand().id());
    }

    void release(Actor actor, Domain domain) {
        registry.release(actor.keyId(), domain, actor.brand().id());
    }

    /** Every brand's registrations, for the operator. */
    Page<DomainView> listAll(@Nullable Domain only, PageRequest page) {
        return registry.views(domains.pageOfAll(only, page));
    }

    DomainView verify(String keyId, Domain domain, @Nullable String namedBrandId, boolean takeOver) {
        String brandId = claimant(domain, namedBrandId);
        return Contention.retry(() -> {
            DomainHosting hosting = domains.hosting(domain);
            String holder = hosting.holder();
            if (holder != null && !holder.equals(brandId) && !takeOver) {
                throw Problem.conflict(
                        "domain_taken",
                        "Brand " + holder + " holds " + domain
                                + ". Set takeOver to move it and stop that brand's links on it.");
            }
            return registry.verify(keyId, hosting, brandId, DomainRegistration.Verifier.OPERATOR);
        });
    }

    void remove(String keyId, Domain domain, @Nullable String namedBrandId) {
        registry.release(keyId, domain, claimant(domain, namedBrandId));
    }

    /** The brand that the operator means. */
    private String claimant(Domain domain, @Nullable String named) {
        List<String> brands = domains.registrationsOf(domain).stream()
                .map(DomainRegistration::brandId)
                .filter(id -> named == null || named.equals(id))
                .toList();
        if (brands.size() > 1) {
            throw Problem.invalid("brandId", "name one of the brands that registered it: " + String.join(", ", brands));
        }
        return brands.stream().findFirst().orElseThrow(() -> Problem.notFound("domain"));
    }
}
