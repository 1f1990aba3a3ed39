package waypost.housekeeping.screening;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import waypost.core.link.HostIndex;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkState;
import waypost.management.office.Office;
import waypost.management.url.FeedSettings;
import waypost.management.url.Listing;
import waypost.management.url.WebRisk;

/** Asks Web Risk again about each host and template whose interval has passed, for as long as its links live. */
final class WebRiskRecheck {
    private static final int MAX_PER_RUN = 500;
    /** A host with more entries than this is taken to have a live one. */
    private static final int MAX_EXAMINED = 100;

    private final Office office;
    private final WebRisk webRisk;

    WebRiskRecheck(Office office) {
        this.office = office;
        this.webRisk = office.screening().webRisk();
    }

    void run(FeedSettings settings) {
        FeedSettings.WebRiskSettings account = settings.webRisk();
        if (account == null) {
            return;
        }
        for (WebRisk.Verdict old : webRisk.due().limit(MAX_PER_RUN).toList()) {
            Listing listing = Listing.ofText(old.entry());
            if (!settings.heeds(listing) || !hasLiveLinks(listing)) {
                webRisk.forget(old);
                continue;
            }
            webRisk.ask(account, old.entry()).ifPresent(verdict -> {
                if (verdict.threat() != null && old.threat() == null) {
                    Sweep.send(
                            WebRisk.SOURCE,
                            new TreeMap<>(Map.of(verdict.entry(), verdict.threat())),
                            office.home().queues());
                }
                webRisk.store(verdict);
            });
        }
    }

    private boolean hasLiveLinks(Listing listing) {
        List<HostIndex.Source> targets = office.tables()
                .queryAll(HostIndex.under(listing.host()).limitedTo(MAX_EXAMINED))
                .limit(MAX_EXAMINED)
                .map(HostIndex::sourceOf)
                .toList();
        return targets.size() == MAX_EXAMINED || targets.stream().anyMatch(source -> isLive(source, listing));
    }

    /** A deactivated link is live here, since its owner can bring it back without an edit. */
    private boolean isLive(HostIndex.Source source, Listing listing) {
        return switch (source.kind()) {
            case JOB -> listing.isHost();
            case LINK ->
                listing.isHost()
                        && office.links()
                                .find(LinkKey.fromId(source.id()))
                                .map(office.links()::view)
                                .filter(link -> isLive(link.state())
                                        || (link.state() == LinkState.EXPIRED && link.fallback() != null))
                                .isPresent();
            case CAMPAIGN ->
                office.campaigns()
                        .find(source.id())
                        .filter(campaign -> listing.isHost()
                                || Listing.ofUrl(campaign.settings()
                                                .destination()
                                                .url())
                                        .equals(Optional.of(listing)))
                        .filter(campaign ->
                                isLive(office.campaigns().view(campaign).state()))
                        .isPresent();
        };
    }

    private static boolean isLive(LinkState state) {
        return state == LinkState.ACTIVE || state == LinkState.SUSPICIOUS || state == LinkState.DEACTIVATED;
    }
}
