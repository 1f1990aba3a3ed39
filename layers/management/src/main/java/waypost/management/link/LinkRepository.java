package waypost.management.link;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.http.Problem;
import waypost.core.link.Code;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkLookup;
import waypost.core.link.PasswordHash;
import waypost.core.link.TapPath;
import waypost.core.storage.Consistency;
import waypost.core.storage.Contention;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Limits;
import waypost.core.storage.StorageException;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.management.access.Actor;
import waypost.management.api.ApiJson;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;
import waypost.management.url.ShortUrls;

/** Stores links, each change with its audit entry. */
public final class LinkRepository {
    private final Tables tables;
    private final AuditLog audit;
    private final LinkViews views;
    private final ExternalIds externalIds;
    private final LabelIndex labels;

    public LinkRepository(Tables tables, AuditLog audit, LinkViews views) {
        this.tables = tables;
        this.audit = audit;
        this.views = views;
        this.externalIds = new ExternalIds(tables);
        this.labels = new LabelIndex(tables);
    }

    public LinkLists lists() {
        return new LinkLists(tables, labels, this);
    }

    public Optional<Link> find(LinkKey key) {
        return tables.get(key.storageKey()).map(item -> item.read(Link.class));
    }

    /** The link that a code names as a caller spells it, which may be one with an exact key. */
    public Optional<Link> findByCode(Domain domain, Code code) {
        return new LinkLookup(this::find).byCode(domain, code);
    }

    /** The link that would answer a tap. */
    public Optional<LinkLookup.Match> findAnswering(Domain domain, List<TapPath> readings) {
        return new LinkLookup(this::find).byPath(domain, readings, this::acceptsSender);
    }

    /** The link that would answer a pasted address, or else the one that it would with the right sender header. */
    public Optional<LinkLookup.Match> findPasted(ShortUrls.Pasted pasted) {
        Map<LinkKey, Optional<Link>> read = new HashMap<>();
        LinkLookup lookup = new LinkLookup(key -> read.computeIfAbsent(key, this::find));
        List<TapPath> readings = pasted.readings();
        return lookup.byPath(pasted.domain(), readings, match -> readings.size() == 1 || acceptsSender(match))
                .or(() -> lookup.byPath(pasted.domain(), readings, _ -> true));
    }

    private boolean acceptsSender(LinkLookup.Match match) {
        return views.context(match.link()).acceptsSender(match.path().sender());
    }

    public Optional<Link> findByExternalId(String brandId, String externalId) {
        return externalIds.holderOf(brandId, externalId).flatMap(this::find);
    }

    /** Whether the actor may see a link. It reads nothing for a whole grant. */
    public boolean covers(Actor actor, Link link) {
        return link.brandId().equals(actor.brand().id())
                && (actor.grant().isWhole() || actor.covers(views.context(link)));
    }

    /** A short code with capitals would take the taps that until now lead to the link that has it in lower case. */
    public boolean wouldHideUncovered(Actor actor, LinkKey key) {
        return !actor.grant().isWhole()
                && findByCode(key.domain(), new Code(key.code().text().toLowerCase(Locale.ROOT)))
                        .filter(other -> !covers(actor, other))
                        .isPresent();
    }

    /** Refuses a link whose external id another one has now. */
    public void checkExternalId(Actor actor, Link link) {
        externalIds.checkFree(link, holder -> mayName(actor, holder));
    }

    private boolean mayName(@Nullable Actor actor, LinkKey key) {
        return actor == null
                || actor.grant().isWhole()
                || find(key).filter(link -> covers(actor, link)).isPresent();
    }

    /**
     * Refuses an edit that would take another link's address or external id. A dry run asks what {@link #change} does.
     *
     * @param actor none if the refusal may name any link
     */
    public void checkChange(@Nullable Actor actor, Link before, Link after) {
        if (!Objects.equals(before.settings().sender(), after.settings().sender())) {
            new AddressCheck(this)
                    .checkSender(after.key(), views.context(after).sender().orElse(null));
        }
        if (!ExternalIds.writes(before, after).isEmpty()) {
            externalIds.checkFree(after, holder -> mayName(actor, holder));
        }
    }

    /** Those of the links that exist, in the order given. */
    public List<Link> findAll(List<LinkKey> keys) {
        List<Key> stored = keys.stream().map(LinkKey::storageKey).toList();
        Map<Key, Item> items = tables.getAll(stored, Consistency.STRONG);
        return stored.stream()
                .map(items::get)
                .filter(Objects::nonNull)
                .map(item -> item.read(Link.class))
                .toList();
    }

    /** Stores a new link together with other writes. False if its code or external id is taken, or another write's condition fails. */
    public boolean insert(Link link, List<Write> alongside) {
        List<Write> writes = new ArrayList<>(List.of(new Write.PutIfAbsent(link.toItem())));
        writes.addAll(LinkPointers.ofHosts(link));
        writes.addAll(LinkPointers.ofCampaign(link));
        writes.addAll(ExternalIds.writes(null, link));
        writes.addAll(LabelIndex.writes(null, link));
        writes.addAll(alongside);
        labels.enterNames(List.of(link));
        // After a lost reply, the put throws or is refused by its own item. The stored ticket shows who won.
        try {
            return (writes.size() == 1 ? tables.write(writes.getFirst()) : tables.transact(writes)) || isStored(link);
        } catch (StorageException e) {
            if (isStored(link)) {
                return true;
            }
            throw e;
        }
    }

    /** The most write units that storing the link takes from one partition, since all its hosts may be of one site. */
    public static long unitsOf(Link link) {
        return Math.max(
                link.toItem().writeUnits()
                        + LinkPointers.ofHosts(link).size()
                        + LinkPointers.ofCampaign(link).size(),
                LabelIndex.unitsOf(link));
    }

    /** Enters the hosts of rules, splits and fallbacks in the host index, for links that a job has stored. */
    public void indexRoutes(List<Link> links) {
        tables.writeEach(links.stream()
                .flatMap(link -> LinkPointers.ofHosts(link).stream())
                .toList());
    }

    /**
     * Gives pointers to links that were stored without them, by a job or an earlier release. These writes are in no
     * transaction, so it then reads the links again, and follows any edit that came in between.
     */
    public void indexLabels(List<Link> stored) {
        tables.writeEach(stored.stream()
                .flatMap(link -> LinkPointers.ofCampaign(link).stream())
                .toList());
        List<Link> open = stored.stream().filter(LabelIndex::isLabelled).toList();
        List<Write> writes = open.stream()
                .flatMap(link -> LabelIndex.writes(null, link).stream())
                .toList();
        while (!open.isEmpty()) {
            labels.enterNames(open);
            tables.writeEach(writes);
            List<Link> now = findAll(open.stream().map(Link::key).toList());
            List<Link> edited = new ArrayList<>();
            writes = new ArrayList<>();
            for (int i = 0; i < now.size(); i++) {
                if (now.get(i).version() != open.get(i).version()) {
                    edited.add(now.get(i));
                    writes.addAll(LabelIndex.rewrites(open.get(i), now.get(i)));
                }
            }
            open = edited;
        }
    }

    public Link change(LinkKey key, String keyId, String action, UnaryOperator<Link> change) {
        return change(key, keyId, action, change, List.of());
    }

    /**
     * Applies a change to the latest version, again if another writer gets in first. A change that alters nothing is
     * not stored, nor is what would have gone alongside it.
     */
    public Link change(LinkKey key, String keyId, String action, UnaryOperator<Link> change, List<Write> alongside) {
        return change(key, keyId, null, null, (_, _) -> action, change, alongside);
    }

    /** The same for an actor, to whom a link that has left its grant meanwhile is missing. */
    public Link change(Actor actor, LinkKey key, String action, UnaryOperator<Link> change) {
        return change(key, actor.id(), actor, null, (_, _) -> action, change, List.of());
    }

    /** The same for a bulk edit. Its one entry is named for the weightiest part of the change. */
    public Link changeInJob(Actor actor, LinkKey key, String jobId, UnaryOperator<Link> change) {
        return change(key, actor.id(), actor, jobId, LinkEditor::actionOf, change, List.of());
    }

    private Link change(
            LinkKey key,
            String keyId,
            @Nullable Actor actor,
            @Nullable String jobId,
            BiFunction<Link, Link, String> action,
            UnaryOperator<Link> change,
            List<Write> alongside) {
        return Contention.retry(() -> {
            Link before = find(key)
                    .filter(link -> actor == null || covers(actor, link))
                    .orElseThrow(() -> Problem.notFound("link"));
            Link after = change.apply(before);
            if (after.isSameAs(before)) {
                return Optional.of(before);
            }
            // An attempt that loses an external id to another link is refused here in the next round.
            checkChange(actor, before, after);
            Function<Link, LinkContext> contexts = views.contexts();
            AuditEntry entry = audit.entry(
                    keyId,
                    action.apply(before, after),
                    before.brandId(),
                    key.id(),
                    views.withoutWarnings(contexts.apply(before)),
                    withPasswordChange(views.withoutWarnings(contexts.apply(after)), before, after));
            List<Write> writes = new ArrayList<>(List.of(new Write.Replace(after.toItem(), before.version())));
            writes.addAll(alongside);
            writes.addAll(ExternalIds.writes(before, after));
            List<Write> ofLabels = LabelIndex.writes(before, after);
            if (!ofLabels.isEmpty()) {
                labels.enterNames(List.of(after));
                writes.addAll(ofLabels);
            }
            if (!after.settings().equals(before.settings())) {
                writes.addAll(LinkPointers.ofCampaign(after));
                List<Write> ofHosts = LinkPointers.ofHosts(after);
                if (writes.size() + ofHosts.size() < Limits.MAX_TRANSACTION_WRITES) {
                    writes.addAll(ofHosts);
                } else {
                    // Whoever follows a host's pointer checks the link, so one that comes early does no harm.
                    tables.writeEach(ofHosts);
                }
            }
            return audit.attempt(entry.inJob(jobId), writes, after);
        });
    }

    /** One password looks like another in a view, so the entry says what became of it. */
    private static JsonNode withPasswordChange(LinkView view, Link before, Link after) {
        ObjectNode fields = (ObjectNode) ApiJson.tree(view);
        PasswordHash old = before.settings().password();
        PasswordHash next = after.settings().password();
        return Objects.equals(old, next)
                ? fields
                : fields.put("passwordChange", old == null ? "set" : next == null ? "removed" : "changed");
    }

    private boolean isStored(Link link) {
        return find(link.key())
                .filter(holder ->
                        holder.creation().ticket().equals(link.creation().ticket()))
                .isPresent();
    }
}
