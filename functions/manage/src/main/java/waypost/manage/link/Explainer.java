package waypost.manage.link;

import java.time.Clock;
import java.util.Optional;
import waypost.core.http.Destination;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.Resolution;
import waypost.core.link.Viewer;
import waypost.management.access.Caller;
import waypost.management.domain.DomainRepository;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkViews;
import waypost.management.url.ShortUrls;

/** Tells support what a pasted link does. It uses the redirect's own rules, and adds no click. */
public final class Explainer {
    private final LinkRepository links;
    private final LinkViews views;
    private final DomainRepository domains;
    private final ShortUrls shortUrls;
    private final Clock clock;

    public Explainer(
            LinkRepository links, LinkViews views, DomainRepository domains, ShortUrls shortUrls, Clock clock) {
        this.links = links;
        this.views = views;
        this.domains = domains;
        this.shortUrls = shortUrls;
        this.clock = clock;
    }

    /** Another brand's link is explained as no link at all. */
    Explanation explain(Caller caller, ShortUrls.Pasted pasted, Viewer viewer) {
        ExplanationWriter writer = new ExplanationWriter(pasted);
        Optional<Link> link = pasted.key().flatMap(links::find).filter(found -> caller.maySee(found.brandId()));
        if (link.isEmpty() || pasted.path() == null) {
            Optional<String> elsewhere = domains.site(pasted.domain())
                    .filter(site -> caller.maySee(site.brandId()))
                    .flatMap(site -> site.redirectFor(pasted.rawPath()))
                    .map(Destination::url);
            return writer.ofNoLink(shortUrls.hostOf(pasted.domain()), elsewhere);
        }
        LinkContext context = views.context(link.get());
        return writer.ofLink(
                context, views.of(context), Resolution.of(context, pasted.path().sender(), viewer, clock.instant()));
    }
}
