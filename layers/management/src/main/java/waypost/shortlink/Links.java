package waypost.shortlink;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import waypost.api.Call;
import waypost.audit.Audit;
import waypost.audit.AuditEntry;
import waypost.http.Problem;
import waypost.link.Code;
import waypost.link.Destination;
import waypost.link.Domain;
import waypost.link.HostIndex;
import waypost.link.Link;
import waypost.link.LinkKey;
import waypost.stop.StopList;
import waypost.stop.StopListReader;
import waypost.storage.Contention;
import waypost.storage.Tables;
import waypost.storage.Write;
import waypost.tap.Situation;

/** Reads links, shows them, and changes them, each change with its audit entry. */
public final class Links {
    private final Tables tables;
    private final Clock clock;
    private final Audit audit;
    private final ShortUrls shortUrls;
    private final StopListReader stops;

    public Links(Tables tables, Clock clock, Audit audit, ShortUrls shortUrls, StopListReader stops) {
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

    public Situation situation(Link link) {
        return situations().apply(link);
    }

    /** For many links at once: it reads each campaign and domain once. */
    public Function<Link, Situation> situations() {
        StopList list = stops.current();
        Situation.Source source = Situation.Source.onceEach(tables);
        return link -> Situation.of(link, source, list);
    }

    public LinkView view(Link link) {
        return view(situation(link));
    }

    public LinkView view(Situation situation) {
        return LinkView.of(situation, shortUrls, clock.instant());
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
            if (after.terms().equals(before.terms()) && after.standing().equals(before.standing())) {
                return Optional.of(before);
            }
            Function<Link, Situation> situations = situations();
            AuditEntry entry = audit.entry(
                    keyId,
                    action,
                    before.brandId(),
                    key.id(),
                    view(situations.apply(before)),
                    view(situations.apply(after)));
            List<Write> writes = new ArrayList<>(List.of(new Write.Replace(after.toItem(), before.version())));
            writes.addAll(alongside);
            if (!after.terms().equals(before.terms())) {
                writes.addAll(hostPointers(after));
            }
            return audit.attempt(entry, writes, after);
        });
    }

    /** The host index's entries for the link's rules, split and fallback. Its own item, or its job's, covers the rest. */
    public static List<Write> hostPointers(Link link) {
        Set<String> hosts = link.terms()
                .effectiveRouting()
                .destinations()
                .flatMap(d -> d.host().stream())
                .collect(Collectors.toCollection(TreeSet::new));
        if (link.birth().jobId() == null || link.version() > 1) {
            Optional.ofNullable(link.terms().destination())
                    .flatMap(Destination::host)
                    .ifPresent(hosts::remove);
        }
        return hosts.stream()
                .<Write>map(host -> new Write.Put(HostIndex.pointer(host, HostIndex.Target.of(link.key()))))
                .toList();
    }
}
