package waypost.manage.link;

import java.util.Optional;
import waypost.core.domain.Domain;
import waypost.core.http.Problem;
import waypost.core.link.Code;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.management.api.LinkAddress;
import waypost.management.brand.Brand;
import waypost.management.link.LinkRepository;
import waypost.management.url.ShortUrls;

/** Finds links by the names that callers give them. */
public final class LinkFinder {
    private final LinkRepository links;
    private final ShortUrls shortUrls;

    public LinkFinder(LinkRepository links, ShortUrls shortUrls) {
        this.links = links;
        this.shortUrls = shortUrls;
    }

    /** One of the brand's own links, even a deleted one. */
    public Link require(Brand brand, LinkAddress address) {
        Domain domain = shortUrls.domain("domain", address.domain());
        return Code.parse(address.code())
                .flatMap(code -> links.find(new LinkKey(domain, code)))
                .filter(link -> link.brandId().equals(brand.id()))
                .orElseThrow(() -> Problem.notFound("link"));
    }

    /** Any brand's link, by its short URL as someone pasted it into a field. */
    public Optional<Link> findPasted(String field, String shortUrl) {
        return shortUrls.parse(field, shortUrl).key().flatMap(links::find);
    }
}
