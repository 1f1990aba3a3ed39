package waypost.shortlink;

import org.jspecify.annotations.Nullable;
import waypost.brand.Brand;
import waypost.domain.Site;
import waypost.http.Problem;
import waypost.link.Domain;
import waypost.storage.Tables;

/** Says on which domains a brand may make links: the shared one, and its own once verified. */
public final class OwnDomains {
    private final Tables tables;
    private final ShortUrls shortUrls;

    public OwnDomains(Tables tables, ShortUrls shortUrls) {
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
