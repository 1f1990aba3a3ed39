package waypost.housekeeping.snapshot;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.storage.Consistency;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Query;
import waypost.core.storage.Tables;
import waypost.housekeeping.snapshot.SnapshotLines.CampaignLine;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;
import waypost.management.audit.AuditPeriod;
import waypost.management.campaign.CampaignViews;
import waypost.management.link.LinkRow;
import waypost.management.link.LinkViews;

/** Reads some of a brand's links and campaigns, and puts their lines in its files. Any call may be repeated. */
final class BrandCopier {
    private static final int CHANGES_PER_STEP = 500;

    private final Tables tables;
    private final AuditLog audit;
    private final LinkViews linkViews;
    private final CampaignViews campaignViews;
    private final SnapshotFiles files;
    private final SingleLinkFiles singles;
    private final int linksPerFile;

    BrandCopier(
            Tables tables,
            AuditLog audit,
            LinkViews linkViews,
            CampaignViews campaignViews,
            SnapshotFiles files,
            int linksPerFile) {
        this.tables = tables;
        this.audit = audit;
        this.linkViews = linkViews;
        this.campaignViews = campaignViews;
        this.files = files;
        this.singles = new SingleLinkFiles(tables, files, linksPerFile);
        this.linksPerFile = linksPerFile;
    }

    void prepare(String brandId) {
        singles.adoptNumberedFiles(brandId);
    }

    /** Whether the brand has made a link, or changed anything, from a time on. */
    boolean hasNewsFrom(String brandId, Instant from) {
        return tables.queryAll(Link.ofBrand(brandId).during(from, null).limitedTo(1))
                        .findAny()
                        .isPresent()
                || !changes(brandId, from, new PageRequest(1, null)).items().isEmpty();
    }

    /** Copies a file's worth of the single links that were made from a time on, and gives a cursor if more may follow. */
    Optional<String> copyLinks(String brandId, @Nullable Instant from, @Nullable String cursor) {
        Query list = Link.ofBrand(brandId).during(from, null).after(cursor);
        List<Item> items = tables.queryAll(list).limit(linksPerFile).toList();
        SnapshotLines lines = new SnapshotLines(linkViews, campaignViews);
        singles.put(
                brandId,
                items.stream().map(item -> lines.of(item.read(Link.class))).toList());
        return items.size() == linksPerFile ? Optional.of(list.cursorAfter(items.getLast())) : Optional.empty();
    }

    /** Copies what a page of the audit log names, and gives that page. */
    Page<AuditEntry> copyChanges(String brandId, Instant from, @Nullable String cursor) {
        Page<AuditEntry> page = changes(brandId, from, new PageRequest(CHANGES_PER_STEP, cursor));
        copyChanged(brandId, page.items(), from);
        return page;
    }

    /**
     * Copies the links and campaigns that audit entries name. Single links from {@code newFrom} on are left to
     * {@link #copyLinks}, since the newest file must fill in order.
     */
    private void copyChanged(String brandId, List<AuditEntry> changes, Instant newFrom) {
        SnapshotLines lines = new SnapshotLines(linkViews, campaignViews);
        List<LinkRow> links = subjects(
                        changes, "link.", id -> LinkKey.fromId(id).storageKey())
                .map(item -> lines.of(item.read(Link.class)))
                .toList();
        singles.put(
                brandId,
                links.stream()
                        .filter(link -> link.jobId() == null && link.createdAt().isBefore(newFrom))
                        .toList());
        files.replace(
                changedFile(brandId),
                LinkRow.class,
                LinkRow::linkId,
                links.stream().filter(link -> link.jobId() != null).toList());
        files.replace(
                campaignsFile(brandId),
                CampaignLine.class,
                CampaignLine::campaignId,
                subjects(changes, "campaign.", Campaign::storageKey)
                        .map(item -> lines.of(item.read(Campaign.class)))
                        .toList());
    }

    /** Writes afresh the brand's campaigns, and its jobs' links that were changed on their own. */
    void copyCampaignsAndJobLinks(String brandId) {
        SnapshotLines lines = new SnapshotLines(linkViews, campaignViews);
        files.write(
                campaignsFile(brandId),
                tables.queryAll(Campaign.ofBrand(brandId)).map(item -> lines.of(item.read(Campaign.class))));
        files.write(
                changedFile(brandId),
                tables.queryAll(Link.changedOfBrand(brandId)).map(item -> lines.of(item.read(Link.class))));
    }

    private Page<AuditEntry> changes(String brandId, Instant from, PageRequest page) {
        return audit.ofBrand(brandId, new AuditPeriod(from, null), page);
    }

    private Stream<Item> subjects(List<AuditEntry> changes, String kind, Function<String, Key> keyOf) {
        List<Key> keys = changes.stream()
                .filter(change -> change.action().startsWith(kind))
                .map(change -> keyOf.apply(change.subject()))
                .toList();
        return tables.getAll(keys, Consistency.STRONG).values().stream();
    }

    private static String campaignsFile(String brandId) {
        return "campaigns/" + brandId;
    }

    private static String changedFile(String brandId) {
        return "links/" + brandId + "/changed";
    }
}
