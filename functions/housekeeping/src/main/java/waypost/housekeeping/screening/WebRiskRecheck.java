package waypost.housekeeping.screening;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import waypost.link.HostIndex;
import waypost.link.LinkKey;
import waypost.office.Office;
import waypost.screening.FeedSettings;
import waypost.screening.Listing;
import waypost.screening.WebRisk;
import waypost.tap.LinkState;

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
        List<HostIndex.Target> targets = office.tables()
                .queryAll(HostIndex.under(listing.host()).limitedTo(MAX_EXAMINED))
                .limit(MAX_EXAMINED)
                .map(HostIndex::targetOf)
                .toList();
        return targets.size() == MAX_EXAMINED || targets.stream().anyMatch(target -> isLive(target, listing));
    }

    /** A deactivated link is live here, since its owner can bring it back without an edit. */
    private boolean isLive(HostIndex.Target target, Listing listing) {
        return switch (target.kind()) {
            case JOB -> listing.isHost();
            case LINK ->
                listing.isHost()
                        && office.links()
                                .find(LinkKey.fromId(target.id()))
                                .map(office.links()::view)
                                .filter(link -> isLive(link.state())
                                        || (link.state() == LinkState.EXPIRED && link.fallback() != null))
                                .isPresent();
            case CAMPAIGN ->
                office.campaigns()
                        .find(target.id())
                        .filter(campaign -> listing.isHost()
                                || Listing.ofUrl(campaign.plan().destination().url())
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
