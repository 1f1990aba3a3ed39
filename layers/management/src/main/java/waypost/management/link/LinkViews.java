package waypost.management.link;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.stop.StopList;
import waypost.core.stop.StopListReader;
import waypost.core.storage.Tables;
import waypost.management.api.Warning;
import waypost.management.url.ShortUrls;

/** Puts links in their context, and shows them as the API does. */
public final class LinkViews {
    private final Tables tables;
    private final StopListReader stops;
    private final ShortUrls shortUrls;
    private final Clock clock;

    public LinkViews(Tables tables, StopListReader stops, ShortUrls shortUrls, Clock clock) {
        this.tables = tables;
        this.stops = stops;
        this.shortUrls = shortUrls;
        this.clock = clock;
    }

    public LinkContext context(Link link) {
        return contexts().apply(link);
    }

    /** For many links at once: it reads each campaign and domain once. */
    public Function<Link, LinkContext> contexts() {
        StopList list = stops.current();
        LinkContext.Documents documents = LinkContext.Documents.onceEach(tables);
        return link -> LinkContext.of(link, documents, list);
    }

    public LinkView of(Link link) {
        return of(context(link));
    }

    public LinkView of(LinkContext context) {
        return with(context, LinkWarnings.ofSettings(context, clock.instant()));
    }

    public LinkView withClicks(LinkContext context, long clicks) {
        Instant now = clock.instant();
        return LinkView.of(context, shortUrls, now, LinkWarnings.ofSettings(context, now), clicks);
    }

    /** For the audit log, exports and filters, which have no use for warnings. */
    public LinkView withoutWarnings(LinkContext context) {
        return with(context, List.of());
    }

    /**
     * The answer to a request that made, edited or restarted a link. A new link is its own {@code before}.
     *
     * @param given whether the request set or cleared a field
     */
    public LinkView afterChange(LinkContext before, LinkContext after, Predicate<String> given) {
        return afterChange(before, after, given, List.of());
    }

    /** The same, with some warnings that come first. */
    public LinkView afterChange(LinkContext before, LinkContext after, Predicate<String> given, List<Warning> first) {
        return with(
                after,
                Stream.concat(first.stream(), LinkWarnings.ofChange(before, after, given, clock.instant()).stream())
                        .toList());
    }

    public LinkView afterStop(LinkContext context) {
        return with(context, StateWarnings.afterStop("link", context));
    }

    private LinkView with(LinkContext context, List<Warning> warnings) {
        return LinkView.of(context, shortUrls, clock.instant(), warnings, null);
    }
}
