package waypost.manage.report;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.Dimension;
import waypost.clicks.count.Subject;
import waypost.clicks.warehouse.Grouping;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkViews;
import waypost.management.url.ShortUrls;

/** Ranks a campaign's or a brand's links by their clicks. */
public final class TopLinkService {
    /** A row may lack some clicks of a link, which can then rank a little too low. */
    private static final int SPARE_CANDIDATES = 20;

    private record LinkClicks(Link link, long clicks) {}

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

    List<TopLink> of(Figures figures, int limit) {
        Function<Link, LinkContext> contexts = views.contexts();
        return rank(figures, limit).stream()
                .map(top -> view(contexts.apply(top.link()), top.clicks()))
                .toList();
    }

    private List<LinkClicks> rank(Figures figures, int limit) {
        Map<String, Long> candidates = figures.groups(Grouping.of(Grouping.Kind.LINK)).stream()
                .limit(limit + SPARE_CANDIDATES)
                .collect(Collectors.toMap(Report.Group::key, Report.Group::clicks));
        List<Link> found =
                links.findAll(candidates.keySet().stream().map(LinkKey::fromId).toList());
        Map<String, Long> clicks =
                figures instanceof RangeCounts rows ? exactClicks(rows, found, candidates) : candidates;
        return found.stream()
                .map(link -> new LinkClicks(
                        link, requireNonNull(clicks.get(link.key().id()))))
                .filter(top -> top.clicks() > 0)
                .sorted(Comparator.comparingLong(LinkClicks::clicks)
                        .reversed()
                        .thenComparing(top -> top.link().key().id()))
                .limit(limit)
                .toList();
    }

    /** A campaign's or brand's rows name the candidates. A link's own rows are read only where those may lack clicks of it. */
    private Map<String, Long> exactClicks(RangeCounts figures, List<Link> found, Map<String, Long> candidates) {
        Span span = figures.span();
        Map<Boolean, List<Subject>> byExactness = found.stream()
                .map(Subject::of)
                .collect(Collectors.partitioningBy(link -> figures.isExact(Dimension.LINK, link.id())));
        List<Subject> exact = requireNonNull(byExactness.get(true));

        Map<Subject, Long> clicks =
                new HashMap<>(counts.clicks(requireNonNull(byExactness.get(false)), span.from(), span.to()));
        exact.forEach(link -> clicks.put(link, requireNonNull(candidates.get(link.id()))));
        for (Span excess : figures.excess()) {
            counts.clicks(exact, excess.from(), excess.to())
                    .forEach((link, outside) -> clicks.merge(link, -outside, Long::sum));
        }
        return clicks.entrySet().stream()
                .collect(Collectors.toMap(link -> link.getKey().id(), Map.Entry::getValue));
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
