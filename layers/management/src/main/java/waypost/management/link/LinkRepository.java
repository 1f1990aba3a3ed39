package waypost.management.link;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import waypost.core.domain.Domain;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.link.Code;
import waypost.core.link.HostIndex;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.core.stop.StopList;
import waypost.core.stop.StopListReader;
import waypost.core.storage.Contention;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.management.api.Call;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;
import waypost.management.url.ShortUrls;

/** Reads links, shows them, and changes them, each change with its audit entry. */
public final class LinkRepository {
    private final Tables tables;
    private final Clock clock;
    private final AuditLog audit;
    private final ShortUrls shortUrls;
    private final StopListReader stops;

    public LinkRepository(Tables tables, Clock clock, AuditLog audit, ShortUrls shortUrls, StopListReader stops) {
        this.tables = tables;
        this.clock = clock;
        this.audit = audit;
        this.shortUrls = shortUrls;
        this.stops = stops;
    }

    public Optional<Link> find(LinkKey key) {
        return tables.get(key.storageKey()).map(item -> item.read(Link.class));
    }

    /** Any brand's link, by its short URL as someone pasted it into a field. */
    public Optional<Link> findPasted(String field, String shortUrl) {
        return shortUrls.parse(field, shortUrl).key().flatMap(this::find);
    }

    /** The link that a call's {@code {code}} and {@code ?domain=} name, if it is the caller's. A deleted one too. */
    public Link require(Call call) {
        Domain domain = shortUrls.domain("domain", call.query("domain").orElse(null));
        return Code.parse(call.path("code"))
                .flatMap(code -> find(new LinkKey(domain, code)))
                .filter(link -> link.brandId().equals(call.brand().id()))
                .orElseThrow(() -> Problem.notFound("link"));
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

    public LinkView view(Link link) {
        return view(context(link));
    }

    public LinkView view(LinkContext context) {
        return LinkView.of(context, shortUrls, clock.instant());
    }

    public Link change(LinkKey key, String keyId, String action, UnaryOperator<Link> change) {
        return change(key, keyId, action, change, List.of());
    }

    /**
     * Applies a change to the latest version, again if another writer gets in first. A change that alters nothing is
     * not stored, nor is what would have gone alongside it.
     */
    public Link change(LinkKey key, String keyId, String action, UnaryOperator<Link> change, List<Write> alongside) {
        return Contention.retry(() -> {
            Link before = find(key).orElseThrow(() -> Problem.notFound("link"));
            Link after = change.apply(before);
            if (after.settings().equals(before.settings())
                    && after.restrictions().equals(before.restrictions())) {
                return Optional.of(before);
            }
            Function<Link, LinkContext> contexts = contexts();
            AuditEntry entry = audit.entry(
                    keyId,
                    action,
                    before.brandId(),
                    key.id(),
                    view(contexts.apply(before)),
                    view(contexts.apply(after)));
            List<Write> writes = new ArrayList<>(List.of(new Write.Replace(after.toItem(), before.version())));
            writes.addAll(alongside);
            if (!after.settings().equals(before.settings())) {
                writes.addAll(hostPointers(after));
            }
            return audit.attempt(entry, writes, after);
        });
    }

    /** The host index's entries for the link's rules, split and fallback. Its own item, or its job's, covers the rest. */
    public static List<Write> hostPointers(Link link) {
        Set<String> hosts = link.settings()
                .effectiveRouting()
                .destinations()
                .flatMap(d -> d.host().stream())
                .collect(Collectors.toCollection(TreeSet::new));
        if (link.creation().jobId() == null || link.version() > 1) {
            Optional.ofNullable(link.settings().destination())
                    .flatMap(Destination::host)
                    .ifPresent(hosts::remove);
        }
        return hosts.stream()
                .<Write>map(host -> new Write.Put(HostIndex.pointer(host, HostIndex.Source.of(link.key()))))
                .toList();
    }
}
