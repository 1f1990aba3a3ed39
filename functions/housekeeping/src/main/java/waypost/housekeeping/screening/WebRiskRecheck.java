package waypost.housekeeping.screening;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import waypost.core.link.HostIndex;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkState;
import waypost.core.storage.Queues;
import waypost.management.abuse.HostIndexRepository;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignViews;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkViews;
import waypost.management.url.FeedSettings;
import waypost.management.url.Listing;
import waypost.management.url.WebRisk;

/** Asks Web Risk again about each host and template whose interval has passed, for as long as its links live. */
public final class WebRiskRecheck {
    private static final int MAX_PER_RUN = 500;
    /** A host with more entries than this is taken to have a live one. */
    private static final int MAX_EXAMINED = 100;

    private final WebRisk webRisk;
    private final HostIndexRepository hosts;
    private final LinkRepository links;
    private final LinkViews linkViews;
    private final CampaignRepository campaigns;
    private final CampaignViews campaignViews;
    private final Queues queues;

    public WebRiskRecheck(
            WebRisk webRisk,
            HostIndexRepository hosts,
            LinkRepository links,
            LinkViews linkViews,
            CampaignRepository campaigns,
            CampaignViews campaignViews,
            Queues queues) {
        this.webRisk = webRisk;
        this.hosts = hosts;
        this.links = links;
        this.linkViews = linkViews;
        this.campaigns = campaigns;
        this.campaignViews = campaignViews;
        this.queues = queues;
    }

    public void run(FeedSettings settings) {
        FeedSettings.WebRiskSettings account = settings.webRisk();
        if (account == null) {
            return;
        }
        for (WebRisk.Verdict old : webRisk.due().limit(MAX_PER_RUN).toList()) {
            Listing listing = Listing.ofText(old.entry());
            if (!settings.actsOn(listing) || !hasLiveLinks(listing)) {
                webRisk.forget(old);
                continue;
            }
            webRisk.ask(account, old.entry()).ifPresent(verdict -> {
                if (verdict.threat() != null && old.threat() == null) {
                    ListingSweep.send(WebRisk.SOURCE, new TreeMap<>(Map.of(verdict.entry(), verdict.threat())), queues);
                }
                webRisk.store(verdict);
            });
        }
    }

    private boolean hasLiveLinks(Listing listing) {
        List<HostIndex.Source> sources =
                hosts.sources(listing.host(), MAX_EXAMINED).toList();
        return sources.size() == MAX_EXAMINED || sources.stream().anyMatch(source -> isLive(source, listing));
    }

    /** A deactivated link is live here, since its owner can bring it back without an edit. */
    private boolean isLive(HostIndex.Source source, Listing listing) {
        return switch (source.kind()) {
            case JOB -> listing.isHost();
            case LINK ->
                listing.isHost()
                        && links.find(LinkKey.fromId(source.id()))
                                .map(linkViews::of)
                                .filter(link -> isLive(link.state())
                                        || (link.state() == LinkState.EXPIRED && link.fallback() != null))
                                .isPresent();
            case CAMPAIGN ->
                campaigns
                        .find(source.id())
                        .filter(campaign -> listing.isHost()
                                || Listing.ofUrl(campaign.settings()
                                                .destination()
                                                .url())
                                        .equals(Optional.of(listing)))
                        .filter(campaign -> isLive(campaignViews.of(campaign).state()))
                        .isPresent();
        };
    }

    private static boolean isLive(LinkState state) {
        return state == LinkState.ACTIVE || state == LinkState.SUSPICIOUS || state == LinkState.DEACTIVATED;
    }
}
