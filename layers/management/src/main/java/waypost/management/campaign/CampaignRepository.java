package waypost.management.campaign;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import waypost.core.campaign.Campaign;
import waypost.core.http.Problem;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.HostIndex;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.stop.StopListReader;
import waypost.core.storage.Contention;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;
import waypost.core.storage.Write;
import waypost.management.api.Call;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;
import waypost.management.brand.Brand;
import waypost.management.url.ShortUrls;

/** Reads campaigns and changes them, each change with its audit entry. */
public final class CampaignRepository {
    private final Tables tables;
    private final Clock clock;
    private final AuditLog audit;
    private final ShortUrls shortUrls;
    private final StopListReader stops;

    public CampaignRepository(Tables tables, Clock clock, AuditLog audit, ShortUrls shortUrls, StopListReader stops) {
        this.tables = tables;
        this.clock = clock;
        this.audit = audit;
        this.shortUrls = shortUrls;
        this.stops = stops;
    }

    public Optional<Campaign> find(String id) {
        return Tokens.isId(id)
                ? tables.get(Campaign.storageKey(id)).map(item -> item.read(Campaign.class))
                : Optional.empty();
    }

    public Optional<Campaign> find(Brand brand, String id) {
        return find(id).filter(campaign -> campaign.brandId().equals(brand.id()));
    }

    /** The campaign that a call's {@code {id}} names, if it is the caller's. */
    public Campaign require(Call call) {
        return find(call.brand(), call.path("id")).orElseThrow(() -> Problem.notFound("campaign"));
    }

    /** A campaign's situation is that of any one of its links to which nothing of its own has happened. */
    public LinkContext context(Campaign campaign) {
        Creation creation = new Creation("", campaign.createdAt(), null, null, null);
        Link typical = Link.created(
                new LinkKey(campaign.domain(), new Code("any")),
                campaign.brandId(),
                creation,
                LinkSettings.personal(campaign.id(), Map.of()));
        return LinkContext.of(typical, campaign, LinkContext.Documents.onceEach(tables), stops.current());
    }

    public CampaignView view(Campaign campaign) {
        return CampaignView.of(campaign, context(campaign), shortUrls, clock.instant());
    }

    /** Stores a new campaign, or gives the one that an earlier attempt stored under its id. */
    public Campaign add(Campaign campaign, String keyId) {
        AuditEntry entry =
                audit.entry(keyId, "campaign.created", campaign.brandId(), campaign.id(), null, view(campaign));
        return Contention.retry(
                () -> audit.commit(entry, writes(campaign)) ? Optional.of(campaign) : find(campaign.id()));
    }

    /** As {@link LinkRepository#change}. */
    public Campaign change(
            String id, String keyId, String action, UnaryOperator<Campaign> change, List<Write> alongside) {
        return Contention.retry(() -> {
            Campaign before = find(id).orElseThrow(() -> Problem.notFound("campaign"));
            Campaign after = change.apply(before);
            if (after.settings().equals(before.settings())
                    && after.restrictions().equals(before.restrictions())) {
                return Optional.of(before);
            }
            AuditEntry entry = audit.entry(keyId, action, before.brandId(), id, view(before), view(after));
            List<Write> writes =
                    Stream.concat(writes(after).stream(), alongside.stream()).toList();
            return audit.attempt(entry, writes, after);
        });
    }

    private static List<Write> writes(Campaign campaign) {
        List<Write> writes = new ArrayList<>(List.of(Write.after(campaign.version() - 1, campaign.toItem())));
        HostIndex.Source source = new HostIndex.Source(HostIndex.Kind.CAMPAIGN, campaign.id());
        campaign.settings()
                .destination()
                .host()
                .ifPresent(host -> writes.add(new Write.Put(HostIndex.pointer(host, source))));
        return writes;
    }
}
