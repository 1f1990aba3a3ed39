package waypost.management.domain;

import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.domain.Site;
import waypost.core.http.Problem;
import waypost.core.storage.Tables;
import waypost.management.brand.Brand;
import waypost.management.url.ShortUrls;

/** Says on which domains a brand may make links: the shared one, and its own once verified. */
public final class VerifiedDomains {
    private final Tables tables;
    private final ShortUrls shortUrls;

    public VerifiedDomains(Tables tables, ShortUrls shortUrls) {
        this.tables = tables;
        this.shortUrls = shortUrls;
    }

    /** No name is the shared domain. */
    public Domain require(Brand brand, String field, @Nullable String name) {
        Domain domain = shortUrls.domain(field, name);
        boolean owned = domain.isShared()
                || tables.get(Site.storageKey(domain))
                        .filter(item -> item.read(Site.class).brandId().equals(brand.id()))
                        .isPresent();
        if (!owned) {
            throw Problem.invalid("domain_not_verified", field, domain + " is not one of the brand's verified domains");
        }
        return domain;
    }
}
