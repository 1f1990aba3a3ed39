package waypost.shortlink;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import waypost.api.Call;
import waypost.audit.Audit;
import waypost.audit.AuditEntry;
import waypost.brand.Brand;
import waypost.campaign.Campaign;
import waypost.http.Problem;
import waypost.link.Birth;
import waypost.link.Code;
import waypost.link.HostIndex;
import waypost.link.Link;
import waypost.link.LinkKey;
import waypost.link.Terms;
import waypost.stop.StopListReader;
import waypost.storage.Contention;
import waypost.storage.Tables;
import waypost.storage.Write;
import waypost.tap.Situation;
import waypost.token.Tokens;

/** Reads campaigns and changes them, each change with its audit entry. */
public final class Campaigns {
    private final Tables tables;
    private final Clock clock;
    private final Audit audit;
    private final ShortUrls shortUrls;
    private final StopListReader stops;

    public Campaigns(Tables tables, Clock clock, Audit audit, ShortUrls shortUrls, StopListReader stops) {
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
    public Situation situation(Campaign campaign) {
        Birth birth = new Birth("", campaign.createdAt(), null, null, null);
        Link typical = Link.born(
                new LinkKey(campaign.domain(), new Code("any")),
                campaign.brandId(),
                birth,
                Terms.personal(campaign.id(), Map.of()));
        return Situation.of(typical, campaign, Situation.Source.onceEach(tables), stops.current());
    }

    public CampaignView view(Campaign campaign) {
        return CampaignView.of(campaign, situation(campaign), shortUrls, clock.instant());
    }

    /** Stores a new campaign, or gives the one that an earlier attempt stored under its id. */
    public Campaign add(Campaign campaign, String keyId) {
        AuditEntry entry =
                audit.entry(keyId, "campaign.created", campaign.brandId(), campaign.id(), null, view(campaign));
        return Contention.retry(
                () -> audit.commit(entry, writes(campaign)) ? Optional.of(campaign) : find(campaign.id()));
    }

    /** As {@link Links#change}. */
    public Campaign change(
            String id, String keyId, String action, UnaryOperator<Campaign> change, List<Write> alongside) {
        return Contention.retry(() -> {
            Campaign before = find(id).orElseThrow(() -> Problem.notFound("campaign"));
            Campaign after = change.apply(before);
            if (after.plan().equals(before.plan()) && after.standing().equals(before.standing())) {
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
        HostIndex.Target target = new HostIndex.Target(HostIndex.Kind.CAMPAIGN, campaign.id());
        campaign.plan()
                .destination()
                .host()
                .ifPresent(host -> writes.add(new Write.Put(HostIndex.pointer(host, target))));
        return writes;
    }
}
