package waypost.manage.report;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Gatherers;
import waypost.clicks.count.ClickCounts;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.Dimension;
import waypost.clicks.count.Subject;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkViews;
import waypost.management.url.ShortUrls;

/** Ranks a campaign's or a brand's links by their clicks. */
public final class TopLinkService {
    private static final int CONCURRENT_LINKS = 16;

    record LinkClicks(Link link, long clicks) {}

    private final CountReader counts;
    private final LinkRepository links;
    private final LinkViews views;
    private final ShortUrls shortUrls;

    public TopLinkService(CountReader counts, LinkRepository links, LinkViews views, ShortUrls shortUrls) {
        this.counts = counts;
        this.links = links;
        this.views = views;
        this.shortUrls = shortUrls;
    }

    List<TopLink> of(Subject subject, Span span, int limit) {
        Function<Link, LinkContext> contexts = views.contexts();
        return rank(subject, span, limit).stream()
                .map(top -> view(contexts.apply(top.link()), top.clicks()))
                .toList();
    }

    /** A campaign's or brand's rows keep only their largest links, so they name the candidates and no more. */
    List<LinkClicks> rank(Subject subject, Span span, int limit) {
        List<LinkKey> candidates = RangeCounts.read(counts, subject, span).groups(Dimension.LINK).stream()
                .limit(2L * limit)
                .map(group -> LinkKey.fromId(group.key()))
                .toList();
        return links.findAll(candidates).stream()
                .gather(Gatherers.mapConcurrent(
                        CONCURRENT_LINKS,
                        link -> new LinkClicks(
                                link,
                                RangeCounts.read(counts, Subject.of(link), span).total(ClickCounts::clicks))))
                .filter(top -> top.clicks() > 0)
                .sorted(Comparator.comparingLong(LinkClicks::clicks)
                        .reversed()
                        .thenComparing(top -> top.link().key().id()))
                .limit(limit)
                .toList();
    }

    private TopLink view(LinkContext context, long clicks) {
        LinkKey key = context.link().key();

        String shortUrl = shortUrls.of(key, context.sender().orElse(null));
        return new TopLink(
                shortUrls.hostOf(key.domain()),
                key.code().text(),
                shortUrl,
                context.link().settings().title(),
                clicks);
    }
}
