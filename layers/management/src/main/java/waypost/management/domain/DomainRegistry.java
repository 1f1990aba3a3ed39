package waypost.management.domain;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.domain.Site;
import waypost.core.http.Problem;
import waypost.core.storage.Contention;
import waypost.core.storage.Page;
import waypost.core.storage.Write;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;
import waypost.management.domain.DomainRegistration.Content;
import waypost.management.domain.DomainRegistration.Verification;
import waypost.management.domain.DomainRegistration.Verifier;

/** Changes who has registered and who holds a domain, keeping the redirect's {@link Site} and the audit log in step. */
public final class DomainRegistry {
    private static final int MAX_DOMAINS_PER_BRAND = 1000;

    private final DomainRepository domains;
    private final DomainInstructions instructions;
    private final AuditLog audit;
    private final Clock clock;

    public DomainRegistry(DomainRepository domains, DomainInstructions instructions, AuditLog audit, Clock clock) {
        this.domains = domains;
        this.instructions = instructions;
        this.audit = audit;
        this.clock = clock;
    }

    public DomainView read(Domain domain, String brandId) {
        return view(require(domain, brandId), domains.hosting(domain));
    }

    public Page<DomainView> views(Page<DomainRegistration> page) {
        Map<Domain, DomainHosting> hostings =
                domains.hostings(page.map(DomainRegistration::domain).items());
        return page.map(registration -> view(registration, requireNonNull(hostings.get(registration.domain()))));
    }

    /** Registering a domain again, with the same content, gives the first registration. */
    public DomainView register(String keyId, Domain domain, String brandId, Content content) {
        DomainRegistration fresh = DomainRegistration.create(domain, brandId, content, clock.instant());
        return Contention.retry(() -> {
            DomainHosting hosting = domains.hosting(domain);
            Optional<DomainRegistration> earlier = domains.find(domain, brandId);
            if (earlier.isPresent()) {
                if (!earlier.get().content().equals(content)) {
                    throw Problem.conflict(
                            "domain_registered", "The brand has already registered " + domain + ". Edit it instead.");
                }
                return Optional.of(view(earlier.get(), hosting));
            }
            if (domains.countOfBrand(brandId) >= MAX_DOMAINS_PER_BRAND) {
                throw Problem.conflict(
                        "too_many_domains",
                        "A brand has at most " + MAX_DOMAINS_PER_BRAND + " domains. Release one first.");
            }
            DomainView after = view(fresh, hosting);
            return audit.attempt(
                    entry(keyId, "domain.registered", fresh, null, after),
                    withHosting(domains.put(fresh), dueNow(hosting, hosting.holder())),
                    after);
        });
    }

    public DomainView edit(String keyId, Domain domain, String brandId, Function<DomainRegistration, Content> change) {
        return Contention.retry(() -> {
            DomainHosting hosting = domains.hosting(domain);
            DomainRegistration before = require(domain, brandId);
            Content content = change.apply(before);
            if (content.equals(before.content())) {
                return Optional.of(view(before, hosting));
            }
            DomainRegistration after = before.edited(content);
            List<Write> writes = withHosting(domains.put(after), hosting);
            DomainView shown = view(after, hosting);
            return audit.attempt(entry(keyId, "domain.edited", after, view(before, hosting), shown), writes, shown);
        });
    }

    /** Has the domain looked at within a minute, however long it has been waiting. */
    public DomainView checkSoon(Domain domain, String brandId) {
        return Contention.retry(() -> {
            DomainHosting hosting = domains.hosting(domain);
            DomainRegistration registration = require(domain, brandId);
            DomainView shown =
                    DomainView.of(registration, hosting, instructions, instructions.warningsOfCheck(registration));
            return domains.save(dueNow(hosting, hosting.holder())) ? Optional.of(shown) : Optional.empty();
        });
    }

    /**
     * Gives the domain to a brand, and takes it from any that held it, whose links on it are then retired.
     *
     * @param hosting the state on which the decision was made; if that has changed, nothing is done
     */
    public Optional<DomainView> verify(String keyId, DomainHosting hosting, String brandId, Verifier verifier) {
        DomainRegistration before = require(hosting.domain(), brandId);
        if (before.isVerified()) {
            return Optional.of(view(before, hosting));
        }
        DomainRegistration after = before.verified(new Verification(clock.instant(), verifier));
        DomainHosting handed = hosting.dueNow(brandId, clock.instant());
        List<Write> writes = withHosting(domains.put(after), handed);
        Optional.ofNullable(hosting.holder())
                .flatMap(holder -> domains.find(hosting.domain(), holder))
                .ifPresent(loser -> {
                    DomainRegistration displaced = loser.displaced();
                    AuditEntry loss = entry(keyId, "domain.lost", loser, view(loser, hosting), view(displaced, handed));
                    writes.addAll(domains.put(displaced));
                    writes.add(audit.write(loss, displaced.version()));
                });
        DomainView shown = view(after, handed);
        return audit.attempt(entry(keyId, "domain.verified", after, view(before, hosting), shown), writes, shown);
    }

    /** Drops a registration. If it held the domain, its links there are retired and the tenant is removed. */
    public void release(String keyId, Domain domain, String brandId) {
        Contention.retry(() -> {
            DomainHosting hosting = domains.hosting(domain);
            DomainRegistration registration = require(domain, brandId);
            List<Write> writes = withHosting(
                    domains.delete(registration), dueNow(hosting, registration.isVerified() ? null : hosting.holder()));
            DomainView before = view(registration, hosting);
            return audit.attempt(entry(keyId, "domain.released", registration, before, null), writes, before);
        });
    }

    private DomainRegistration require(Domain domain, String brandId) {
        return domains.find(domain, brandId).orElseThrow(() -> Problem.notFound("domain"));
    }

    private DomainHosting dueNow(DomainHosting hosting, @Nullable String holder) {
        return hosting.dueNow(holder, clock.instant());
    }

    private List<Write> withHosting(List<Write> writes, DomainHosting hosting) {
        List<Write> all = new ArrayList<>(writes);
        all.add(domains.replace(hosting));
        return all;
    }

    private DomainView view(DomainRegistration registration, DomainHosting hosting) {
        return DomainView.of(registration, hosting, instructions, List.of());
    }

    private AuditEntry entry(
            String keyId,
            String action,
            DomainRegistration registration,
            @Nullable DomainView before,
            @Nullable DomainView after) {
        // The subject names the brand too, so that two brands' registrations do not share a history.
        return audit.entry(
                keyId,
                action,
                registration.brandId(),
                registration.brandId() + "@" + registration.domain(),
                before,
                after);
    }
}
