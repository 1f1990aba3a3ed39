package waypost.housekeeping.screening;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.link.HostIndex;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.core.stop.Hold;
import waypost.core.stop.Listing;
import waypost.core.stop.StopListReader;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Stored;
import waypost.management.abuse.BlockService;
import waypost.management.abuse.BlockTarget;
import waypost.management.abuse.HostIndexRepository;
import waypost.management.abuse.RestrictionEditor;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignViews;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkViews;

/** Tells brands which of their links and campaigns a block on a host or a page has stopped, as the host index lists them. */
public final class BlockNotifier {
    private static final int MAX_EVENTS = 10_000;
    private static final int INDEX_ENTRIES_PER_STEP = 200;

    /** The first one is read from a {@link Block}, whose names it shares. */
    public record Checkpoint(
            @JsonProperty("id") String id,
            @JsonProperty("target") BlockTarget target,
            @JsonProperty("reason") String reason,
            @JsonProperty("cursor") @Nullable String cursor,
            @JsonProperty("events") int events)
            implements Stored {}

    private final BlockService blockService;
    private final HostIndexRepository hosts;
    private final LinkRepository links;
    private final LinkViews linkViews;
    private final CampaignRepository campaigns;
    private final CampaignViews campaignViews;
    private final StopListReader stops;

    public BlockNotifier(
            BlockService blockService,
            HostIndexRepository hosts,
            LinkRepository links,
            LinkViews linkViews,
            CampaignRepository campaigns,
            CampaignViews campaignViews,
            StopListReader stops) {
        this.blockService = blockService;
        this.hosts = hosts;
        this.links = links;
        this.linkViews = linkViews;
        this.campaigns = campaigns;
        this.campaignViews = campaignViews;
        this.stops = stops;
    }

    public Optional<Checkpoint> step(Checkpoint from) {
        Listing blocked = Listing.ofText(from.target().id());
        // The reason may have been corrected since.
        Hold hold = stops.reload().holdOn(blocked).orElse(null);
        if (hold == null || !hold.id().equals(from.id())) {
            return Optional.empty();
        }
        int limit = Math.min(INDEX_ENTRIES_PER_STEP, MAX_EVENTS - from.events());
        Page<HostIndexRepository.Entry> page = hosts.entries(blocked.host(), new PageRequest(limit, from.cursor()));
        int events = from.events();
        for (HostIndex.Source source : page.items().stream()
                .filter(entry -> mayLeadTo(blocked, entry.link()))
                .map(HostIndexRepository.Entry::source)
                .distinct()
                .toList()) {
            events += announce(hold, source) ? 1 : 0;
        }
        return page.nextCursor() == null || events == MAX_EVENTS
                ? Optional.empty()
                : Optional.of(new Checkpoint(from.id(), from.target(), from.reason(), page.nextCursor(), events));
    }

    /** False if it is not this block that stops the link. */
    boolean announce(Hold hold, LinkKey key) {
        Optional<LinkContext> stopped = links.find(key)
                .filter(link -> !link.restrictions().deleted())
                .map(linkViews::context)
                .filter(context -> context.block().equals(Optional.of(hold)));
        stopped.ifPresent(context ->
                announce(hold, BlockTarget.of(context.link()), context.link().brandId(), linkViews.of(context)));
        return stopped.isPresent();
    }

    private static boolean mayLeadTo(Listing blocked, @Nullable Link copy) {
        return blocked.isHost()
                || copy == null
                || copy.settings()
                        .destinations()
                        .flatMap(destination -> Listing.of(destination).stream())
                        .anyMatch(blocked::coversPage);
    }

    private boolean announce(Hold hold, HostIndex.Source source) {
        return switch (source.kind()) {
            case LINK -> announce(hold, LinkKey.fromId(source.id()));
            case CAMPAIGN -> announce(hold, campaigns.find(source.id()).orElseThrow());
            case JOB -> false;
        };
    }

    private boolean announce(Hold hold, Campaign campaign) {
        boolean stopped = campaignViews.context(campaign).block().equals(Optional.of(hold));
        if (stopped) {
            announce(hold, BlockTarget.of(campaign), campaign.brandId(), campaignViews.of(campaign));
        }
        return stopped;
    }

    private void announce(Hold hold, BlockTarget target, String brandId, Record view) {
        blockService.announce(hold.id(), target, "blocked", new RestrictionEditor.Changed(brandId, view));
    }
}
