package waypost.housekeeping.screening;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import waypost.core.link.HostIndex;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkState;
import waypost.core.stop.Listing;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Queues;
import waypost.core.storage.RecentReads;
import waypost.core.storage.Secrets;
import waypost.core.storage.Stored;
import waypost.management.abuse.HostIndexRepository;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignViews;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkViews;
import waypost.management.url.FeedSettings;
import waypost.management.url.Listings;
import waypost.management.url.WebRisk;

/** Asks Web Risk again about each host and template whose interval has passed, for as long as its links live. */
public final class WebRiskRecheck {
    private static final int VERDICTS_PER_STEP = 10;

    /** The next refresh comes after 5 minutes, and goes on with whatever is still due. */
    private static final Duration LONGEST_RUN = Duration.ofMinutes(4);
    /** A host with more entries than this is taken to have a live one. */
    private static final int MAX_EXAMINED = 100;

    /** The refresh's own task has no {@code startedAt}. */
    public record Checkpoint(
            @JsonProperty("startedAt") @Nullable Instant startedAt,
            @JsonProperty("cursor") @Nullable String cursor) implements Stored {}

    private final Secrets secrets;
    private final WebRisk webRisk;
    private final HostIndexRepository hosts;
    private final LinkRepository links;
    private final LinkViews linkViews;
    private final CampaignRepository campaigns;
    private final CampaignViews campaignViews;
    private final Queues queues;
    private final Clock clock;

    public WebRiskRecheck(
            Secrets secrets,
            WebRisk webRisk,
            HostIndexRepository hosts,
            LinkRepository links,
            LinkViews linkViews,
            CampaignRepository campaigns,
            CampaignViews campaignViews,
            Queues queues,
            Clock clock) {
        this.secrets = secrets;
        this.webRisk = webRisk;
        this.hosts = hosts;
        this.links = links;
        this.linkViews = linkViews;
        this.campaigns = campaigns;
        this.campaignViews = campaignViews;
        this.queues = queues;
        this.clock = clock;
    }

    /** Where the recheck that follows a refresh starts; nowhere if Web Risk is off. */
    public Optional<Checkpoint> start(FeedSettings settings) {
        Optional.ofNullable(settings.webRisk()).ifPresent(webRisk::bringForward);
        return Optional.ofNullable(settings.webRisk()).map(_ -> new Checkpoint(clock.instant(), null));
    }

    public Optional<Checkpoint> step(Checkpoint from) {
        Instant startedAt = requireNonNull(from.startedAt());
        FeedSettings settings = FeedSettings.read(secrets);
        FeedSettings.WebRiskSettings account = settings.webRisk();
        if (account == null || !RecentReads.isFresh(startedAt, clock.instant(), LONGEST_RUN)) {
            return Optional.empty();
        }
        Page<WebRisk.Verdict> page = webRisk.dueBy(startedAt, new PageRequest(VERDICTS_PER_STEP, from.cursor()));
        for (WebRisk.Verdict old : page.items()) {
            Listing listing = Listing.ofText(old.entry());
            if (!settings.actsOn(listing)) {
                webRisk.forget(old);
            } else if (!hasLiveLinks(listing)) {
                webRisk.postponeOrForget(old);
            } else if (!askAgain(account, old)) {
                return Optional.empty();
            }
        }
        return Optional.ofNullable(page.nextCursor()).map(cursor -> new Checkpoint(startedAt, cursor));
    }

    /** False if Web Risk cannot be asked just now. */
    private boolean askAgain(FeedSettings.WebRiskSettings account, WebRisk.Verdict old) {
        Optional<WebRisk.Verdict> answer = webRisk.ask(account, old.entry());
        answer.ifPresent(verdict -> {
            if (verdict.threat() != null && old.threat() == null) {
                ListingSweep.send(WebRisk.SOURCE, new TreeMap<>(Map.of(verdict.entry(), verdict.threat())), queues);
            }
            webRisk.store(verdict);
        });
        return answer.isPresent();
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
                                .filter(link -> isLive(link.state(), link.fallback()))
                                .isPresent();
            case CAMPAIGN ->
                campaigns
                        .find(source.id())
                        .filter(campaign -> listing.isHost()
                                || campaign.settings()
                                        .templates()
                                        .anyMatch(template ->
                                                Listings.ofUrl(template.url()).equals(Optional.of(listing))))
                        .map(campaignViews::of)
                        .filter(campaign -> isLive(campaign.state(), campaign.fallback()))
                        .isPresent();
        };
    }

    private static boolean isLive(LinkState state, @Nullable String fallback) {
        return state == LinkState.ACTIVE
                || state == LinkState.SUSPICIOUS
                || state == LinkState.DEACTIVATED
                || (state == LinkState.EXPIRED && fallback != null);
    }
}
