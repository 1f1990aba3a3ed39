package waypost.housekeeping.repair;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;
import waypost.management.audit.AuditPeriod;
import waypost.management.brand.BrandRepository;
import waypost.management.link.FormerSenders;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkViews;

/**
 * Goes once through every brand's audit log, and gives links back the addresses that they lost when a release that did not
 * keep them changed their sender header.
 */
public final class AddressRepair {
    /** A run stops once it has read this many pages and changed this many links, counted together. */
    public static final int WORK_PER_RUN = 2000;

    private static final int ENTRIES_PER_PAGE = 100;
    private static final String EDITED = "link.edited";
    private static final Key KEY = TableName.CONTROL.key("address-repair");

    /**
     * Where the next run starts.
     *
     * @param brandId brands are taken in the order of their ids; none once all are done
     * @param cursor a page of that brand's audit log
     */
    record Checkpoint(
            @JsonProperty("brandId") @Nullable String brandId,
            @JsonProperty("cursor") @Nullable String cursor) implements Stored {}

    private final BrandRepository brands;
    private final AuditLog audit;
    private final LinkRepository links;
    private final LinkViews views;
    private final Tables tables;
    private final Clock clock;
    private final int workPerRun;

    public AddressRepair(
            BrandRepository brands,
            AuditLog audit,
            LinkRepository links,
            LinkViews views,
            Tables tables,
            Clock clock,
            int workPerRun) {
        this.brands = brands;
        this.audit = audit;
        this.links = links;
        this.views = views;
        this.tables = tables;
        this.clock = clock;
        this.workPerRun = workPerRun;
    }

    /** Giving an address back twice changes nothing, so a run that dies can be repeated. */
    public void advance() {
        Checkpoint from =
                tables.get(KEY).map(item -> item.read(Checkpoint.class)).orElse(new Checkpoint("", null));
        if (from.brandId() != null) {
            tables.put(Item.of(KEY, repair(brands.idsFrom(from.brandId()), from)));
        }
    }

    private Checkpoint repair(List<String> brandIds, Checkpoint from) {
        int work = 0;
        for (String brandId : brandIds) {
            String cursor = brandId.equals(from.brandId()) ? from.cursor() : null;
            do {
                if (work >= workPerRun) {
                    return new Checkpoint(brandId, cursor);
                }
                Page<AuditEntry> page =
                        audit.ofBrand(brandId, new AuditPeriod(null, null), new PageRequest(ENTRIES_PER_PAGE, cursor));
                work++;
                for (AuditEntry entry : page.items()) {
                    Optional<String> lost = senderLostIn(entry);
                    if (lost.isPresent()) {
                        giveBack(LinkKey.fromId(entry.subject()), lost.get());
                        work++;
                    }
                }
                cursor = page.nextCursor();
            } while (cursor != null);
        }
        return new Checkpoint(null, null);
    }

    /** Empty text stands for the address without a header. A view with {@code formerUrls} lost nothing. */
    private static Optional<String> senderLostIn(AuditEntry entry) {
        JsonNode before = entry.before();
        JsonNode after = entry.after();
        return !entry.action().equals(EDITED) || before == null || after == null || after.has("formerUrls")
                ? Optional.empty()
                : Optional.of(senderIn(before)).filter(sender -> !sender.equalsIgnoreCase(senderIn(after)));
    }

    private static String senderIn(JsonNode view) {
        return view.path("sender").asText("");
    }

    private void giveBack(LinkKey key, String sender) {
        links.change(key, "system", EDITED, link -> {
            LinkSettings settings = link.settings();
            if (link.restrictions().deleted() || settings.formerSenders().size() == FormerSenders.MAX) {
                return link;
            }
            Stream<String> senders = Stream.concat(Stream.of(sender), settings.formerSenders().stream());
            LinkContext context = views.context(link);
            return context.acceptsSender(sender)
                    ? link
                    : link.changed(
                            FormerSenders.keep(settings, context.campaign(), senders),
                            link.restrictions(),
                            clock.instant());
        });
    }
}
