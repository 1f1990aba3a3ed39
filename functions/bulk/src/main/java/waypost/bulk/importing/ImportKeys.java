package waypost.bulk.importing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import waypost.bulk.sheet.Cells;
import waypost.core.domain.Domain;
import waypost.core.http.Problem;
import waypost.core.link.Code;
import waypost.core.link.LinkKey;
import waypost.management.brand.Brand;
import waypost.management.domain.VerifiedDomains;
import waypost.management.job.Finding;
import waypost.management.link.Codes;

/** Decides on which domain, and under which code, each of a file's short links arrives. */
final class ImportKeys {
    private static final int MAX_OLD_HOSTS = 1000;

    final GeneratedCodes generated = new GeneratedCodes();

    private final VerifiedDomains verifiedDomains;
    private final Brand brand;
    private final @Nullable Domain chosen;
    private final SeenKeys seen = new SeenKeys();

    /** Empty for a host that is neither the shared one nor the brand's. */
    private final Map<String, Optional<Domain>> domainsByHost = new HashMap<>();

    ImportKeys(VerifiedDomains verifiedDomains, Brand brand, @Nullable Domain chosen) {
        this.verifiedDomains = verifiedDomains;
        this.brand = brand;
        this.chosen = chosen;
    }

    /** The keys that can be served. Each other address adds an error, and either may add a finding. */
    List<LinkKey> of(RowAddresses addresses, List<String> errors, Set<Finding> findings) {
        List<LinkKey> keys = new ArrayList<>();
        for (RowAddresses.Address address : addresses.all()) {
            Optional<Domain> old = domainOf(address.host());
            Domain domain = chosen != null ? chosen : old.orElse(Domain.SHARED);
            String name = "code '" + Cells.excerpt(address.code()) + "'";
            Optional<Code> exported = domain.isShared() && addresses.row().isFromWaypost()
                    ? Codes.asGenerated(address.code())
                    : Optional.empty();
            LinkKey key;
            try {
                key = new LinkKey(domain, exported.orElseGet(() -> Codes.imported(domain, address.code())));
            } catch (Problem problem) {
                errors.add(name + " cannot be served: " + problem.detail().replaceFirst("^alias: ", ""));
                if (domain.isShared() && Codes.needsOwnDomain(address.code())) {
                    findings.add(Finding.NEEDS_OWN_DOMAIN);
                }
                continue;
            }
            if (seen.add(key.asSpelled().id())) {
                keys.add(key);
                exported.ifPresent(generated::add);
            } else if (keys.stream().map(LinkKey::asSpelled).noneMatch(key.asSpelled()::equals)) {
                errors.add(name + " is taken by an earlier row");
                continue;
            }
            if (!address.host().isEmpty() && !old.equals(Optional.of(domain))) {
                findings.add(chosen == null ? Finding.DOMAIN_REPLACED : Finding.ON_OTHER_DOMAIN);
            }
        }
        return keys;
    }

    private Optional<Domain> domainOf(String host) {
        if (domainsByHost.size() == MAX_OLD_HOSTS && !domainsByHost.containsKey(host)) {
            if (chosen != null) {
                return Optional.of(chosen).filter(domain -> domain.name().equals(host));
            }
            throw Problem.invalid("domain", "the file has over 1,000 short domains; create the import with a domain");
        }
        return domainsByHost.computeIfAbsent(host, _ -> {
            try {
                return Optional.of(verifiedDomains.require(brand, "domain", host));
            } catch (Problem notTheBrands) {
                return Optional.empty();
            }
        });
    }
}
