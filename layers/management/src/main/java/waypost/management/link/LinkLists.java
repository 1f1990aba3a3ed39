package waypost.management.link;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Query;
import waypost.core.storage.Tables;

/** Lists links through the table's indexes: by brand, campaign, tag or folder. */
public final class LinkLists {
    private final Tables tables;
    private final LabelIndex labels;
    private final LinkRepository links;

    LinkLists(Tables tables, LabelIndex labels, LinkRepository links) {
        this.tables = tables;
        this.labels = labels;
        this.links = links;
    }

    /** A brand's links that no job made, oldest first. Either end of the range of creation times may be open. */
    public Page<Link> singlesOf(String brandId, @Nullable Instant from, @Nullable Instant to, PageRequest page) {
        return tables.query(Link.ofBrand(brandId).during(from, to).page(page)).map(item -> item.read(Link.class));
    }

    /** The same links newest first, for a reader that may stop after any of them. */
    public LinkPage newestSinglesOf(String brandId, PageRequest request) {
        return listed(Link.ofBrand(brandId).reversed().page(request));
    }

    /** The links under a tag or a folder of their own, newest first, as far as the {@link LabelIndex} is complete. */
    public LinkPage labelled(String brandId, Label label, PageRequest request) {
        return pointedTo(LabelIndex.pointers(brandId, label).page(request), LabelIndex::linkOf);
    }

    /** The links that have any of these folders as their own, newest first. Its cursors are places in a list of links. */
    public LinkPage inFolders(String brandId, List<Label> folders, PageRequest request) {
        List<Item> pointers = labels.merged(brandId, folders, request.cursor(), request.limit() + 1);
        List<Item> page = pointers.subList(0, Math.min(pointers.size(), request.limit()));
        return new LinkPage(
                links.findAll(page.stream().map(LabelIndex::linkOf).toList()),
                i -> page.get(i).key().sort(),
                pointers.size() > page.size() ? page.getLast().key().sort() : null);
    }

    /** What {@link #changedOf} lists, for a reader that may stop after any link. */
    public LinkPage changedPage(String brandId, PageRequest request) {
        return listed(Link.changedOfBrand(brandId).page(request));
    }

    /** What {@link #personalOf} lists, for a reader that may stop after any link. */
    public LinkPage personalPage(String campaignId, PageRequest request) {
        return listed(Link.personalOf(campaignId).page(request));
    }

    /** The links whose ids {@link #withOwnDestinationIn} gives. */
    public LinkPage ownDestinationPage(String campaignId, PageRequest request) {
        return pointedTo(
                LinkPointers.ownDestinations(campaignId).page(request),
                item -> LinkKey.fromId(
                        requireNonNull(item.indexes().get(Index.BY_TOPIC)).sort()));
    }

    /** The links that a brand's jobs made and that have changed since. */
    public Page<Link> changedOf(String brandId, PageRequest page) {
        return tables.query(Link.changedOfBrand(brandId).page(page)).map(item -> item.read(Link.class));
    }

    /** All that {@link #changedOf} lists. */
    public Stream<Link> allChangedOf(String brandId) {
        return tables.queryAll(Link.changedOfBrand(brandId)).map(item -> item.read(Link.class));
    }

    /** A campaign's personal links that no manifest describes. */
    public Page<Link> personalOf(String campaignId, PageRequest page) {
        return tables.query(Link.personalOf(campaignId).page(page)).map(item -> item.read(Link.class));
    }

    /** The same links, read a page at a time as the stream is consumed. */
    public Stream<Link> personalIn(String campaignId) {
        return tables.queryAll(Link.personalOf(campaignId)).map(item -> item.read(Link.class));
    }

    /** The ids of a campaign's single links that have, or once had, a destination of their own. */
    public Stream<String> withOwnDestinationIn(String campaignId) {
        return tables.queryAll(LinkPointers.ownDestinations(campaignId))
                .map(item -> requireNonNull(item.indexes().get(Index.BY_TOPIC)).sort());
    }

    private LinkPage listed(Query query) {
        Page<Item> page = tables.query(query);
        return new LinkPage(
                page.map(item -> item.read(Link.class)).items(),
                i -> query.cursorAfter(page.items().get(i)),
                page.nextCursor());
    }

    /** No pointer is written before its link, and no link is ever removed, so each pointer has one. */
    private LinkPage pointedTo(Query query, Function<Item, LinkKey> linkOf) {
        Page<Item> page = tables.query(query);
        return new LinkPage(
                links.findAll(page.map(linkOf).items()),
                i -> query.cursorAfter(page.items().get(i)),
                page.nextCursor());
    }
}
