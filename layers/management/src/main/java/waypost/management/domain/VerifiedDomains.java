package waypost.management.domain;

import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.http.Problem;
import waypost.management.brand.Brand;
import waypost.management.url.ShortUrls;

/** Says on which domains a brand may make links: the shared one, and its own once verified. */
public final class VerifiedDomains {
    private final DomainRepository domains;
    private final ShortUrls shortUrls;

    public VerifiedDomains(DomainRepository domains, ShortUrls shortUrls) {
        this.domains = domains;
        this.shortUrls = shortUrls;
    }

    /** The name by which a request asks for a domain. */
    public String hostOf(Domain domain) {
        return shortUrls.hostOf(domain);
    }

    /** No name is the shared domain. */
    public Domain require(Brand brand, String field, @Nullable String name) {
        return require(brand, field, shortUrls.domain(field, name));
    }

    public Domain require(Brand brand, String field, Domain domain) {
        boolean owned = domain.isShared()
                || domains.site(domain)
                        .filter(site -> site.brandId().equals(brand.id()))
                        .isPresent();
        if (!owned) {
            throw Problem.invalid("domain_not_verified", field, domain + " is not one of the brand's verified domains");
        }
        return domain;
    }
}
