package waypost.onboarding;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import waypost.audit.Audit;
import waypost.audit.AuditEntry;
import waypost.domain.Site;
import waypost.http.Problem;
import waypost.link.Domain;
import waypost.office.Office;
import waypost.onboarding.Registration.Content;
import waypost.onboarding.Registration.Verification;
import waypost.onboarding.Registration.Verifier;
import waypost.storage.Consistency;
import waypost.storage.Contention;
import waypost.storage.Item;
import waypost.storage.Key;
import waypost.storage.Page;
import waypost.storage.Query;
import waypost.storage.Tables;
import waypost.storage.Write;

/** Changes who claims and who holds a domain, keeping the redirect's {@link Site} and the audit log in step. */
public final class Registry {
    public static final int MAX_DOMAINS_PER_BRAND = 1000;

    private final Tables tables;
    private final Clock clock;
    private final Audit audit;
    private final Instructions instructions;

    public Registry(Office office) {
        tables = office.tables();
        clock = office.clock();
        audit = office.audit();
        instructions = Instructions.from(office.home().settings());
    }

    public Hosting hosting(Domain domain) {
        return tables.get(Hosting.storageKey(domain))
                .map(item -> item.read(Hosting.class))
                .orElseGet(() -> Hosting.unused(domain));
    }

    public List<Registration> claimsTo(Domain domain) {
        return tables.queryAll(Registration.ofDomain(domain))
                .map(item -> item.read(Registration.class))
                .toList();
    }

    public DomainView read(Domain domain, String brandId) {
        return view(require(domain, brandId), hosting(domain));
    }

    public Page<DomainView> list(Query query) {
        Page<Registration> page = tables.query(query).map(item -> item.read(Registration.class));
        Map<Key, Item> hostings = tables.getAll(
                page.map(claim -> Hosting.storageKey(claim.domain())).items(), Consistency.STRONG);
        return page.map(claim -> view(
                claim,
                requireNonNull(hostings.get(Hosting.storageKey(claim.domain()))).read(Hosting.class)));
    }

    /** Registering a domain again, with the same content, gives the first registration. */
    public DomainView register(String keyId, Domain domain, String brandId, Content content) {
        Registration fresh = Registration.create(domain, brandId, content, clock.instant());
        return Contention.retry(() -> {
            Hosting hosting = hosting(domain);
            Optional<Registration> earlier = find(domain, brandId);
            if (earlier.isPresent()) {
                if (!earlier.get().content().equals(content)) {
                    throw Problem.conflict(
                            "domain_registered", "The brand has already registered " + domain + ". PATCH changes it.");
                }
                return Optional.of(view(earlier.get(), hosting));
            }
            if (tables.queryAll(Registration.ofBrand(brandId)).count() >= MAX_DOMAINS_PER_BRAND) {
                throw Problem.conflict(
                        "too_many_domains",
                        "A brand has at most " + MAX_DOMAINS_PER_BRAND + " domains. Release one first.");
            }
            DomainView after = view(fresh, hosting);
            return audit.attempt(
                    entry(keyId, "domain.registered", fresh, null, after),
                    List.of(new Write.Put(fresh.toItem()), wake(hosting, hosting.holder())),
                    after);
        });
    }

    public DomainView edit(String keyId, Domain domain, String brandId, Function<Registration, Content> change) {
        return Contention.retry(() -> {
            Hosting hosting = hosting(domain);
            Registration before = require(domain, brandId);
            Content content = change.apply(before);
            if (content.equals(before.content())) {
                return Optional.of(view(before, hosting));
            }
            Registration after = before.edited(content);
            List<Write> writes = new ArrayList<>(List.of(new Write.Put(after.toItem()), hosting.write()));
            if (after.isVerified()) {
                writes.add(new Write.Put(after.toSiteItem()));
            }
            DomainView shown = view(after, hosting);
            return audit.attempt(entry(keyId, "domain.edited", after, view(before, hosting), shown), writes, shown);
        });
    }

    /** Has the domain looked at within a minute, however long it has been waiting. */
    public DomainView checkSoon(Domain domain, String brandId) {
        return Contention.retry(() -> {
            Hosting hosting = hosting(domain);
            DomainView shown = view(require(domain, brandId), hosting);
            return tables.write(wake(hosting, hosting.holder())) ? Optional.of(shown) : Optional.empty();
        });
    }

    /**
     * Gives the domain to a brand, and takes it from any that held it, whose links on it are then retired.
     *
     * @param hosting the state on which the decision was made; if that has changed, nothing is done
     */
    public Optional<DomainView> verify(String keyId, Hosting hosting, String brandId, Verifier verifier) {
        Registration before = require(hosting.domain(), brandId);
        if (before.isVerified()) {
            return Optional.of(view(before, hosting));
        }
        Registration after = before.verified(new Verification(clock.instant(), verifier));
        Hosting handed = hosting.woken(brandId, clock.instant());
        List<Write> writes = new ArrayList<>(
                List.of(new Write.Put(after.toItem()), new Write.Put(after.toSiteItem()), handed.write()));
        Optional.ofNullable(hosting.holder())
                .flatMap(holder -> find(hosting.domain(), holder))
                .ifPresent(loser -> {
                    Registration displaced = loser.displaced();
                    AuditEntry loss = entry(keyId, "domain.lost", loser, view(loser, hosting), view(displaced, handed));
                    writes.add(new Write.Put(displaced.toItem()));
                    writes.add(audit.write(loss, displaced.version()));
                });
        DomainView shown = view(after, handed);
        return audit.attempt(entry(keyId, "domain.verified", after, view(before, hosting), shown), writes, shown);
    }

    /** Drops a registration. If it held the domain, its links there are retired and the tenant is removed. */
    public void release(String keyId, Domain domain, String brandId) {
        Contention.retry(() -> {
            Hosting hosting = hosting(domain);
            Registration claim = require(domain, brandId);
            List<Write> writes = new ArrayList<>(List.of(
                    new Write.Delete(Registration.storageKey(domain, brandId)),
                    wake(hosting, claim.isVerified() ? null : hosting.holder())));
            if (claim.isVerified()) {
                writes.add(new Write.Delete(Site.storageKey(domain)));
            }
            DomainView before = view(claim, hosting);
            return audit.attempt(entry(keyId, "domain.released", claim, before, null), writes, before);
        });
    }

    private Optional<Registration> find(Domain domain, String brandId) {
        return tables.get(Registration.storageKey(domain, brandId)).map(item -> item.read(Registration.class));
    }

    private Registration require(Domain domain, String brandId) {
        return find(domain, brandId).orElseThrow(() -> Problem.notFound("domain"));
    }

    private Write wake(Hosting hosting, @Nullable String holder) {
        return hosting.woken(holder, clock.instant()).write();
    }

    private DomainView view(Registration claim, Hosting hosting) {
        return DomainView.of(claim, hosting, instructions);
    }

    private AuditEntry entry(
            String keyId, String action, Registration claim, @Nullable DomainView before, @Nullable DomainView after) {
        // The subject names the brand too, so that rival claims do not share a history.
        return audit.entry(keyId, action, claim.brandId(), claim.brandId() + "@" + claim.domain(), before, after);
    }
}
