package waypost.management.url;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Template;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.storage.RecentReads;
import waypost.core.storage.Secrets;

/** Says whether a destination is known to be unsafe. It never fetches the destination. */
public final class Screening {
    public static final String REFRESH_TASK = "refresh-feeds";

    /** The name under which screening's blocks are audited. */
    public static final String KEY_ID = "screening";

    private static final Duration LIFETIME = Duration.ofSeconds(2);

    /** The lists in force, each under its feed's name and digest. */
    private record Sources(
            Instant readAt,
            Map<String, Blocklist> lists,
            @Nullable FeedSettings settings) {}

    private volatile Sources sources = new Sources(Instant.EPOCH, Map.of(), null);

    private final FeedRepository feeds;
    private final WebRisk webRisk;
    private final Secrets secrets;
    private final Clock clock;

    public Screening(FeedRepository feeds, WebRisk webRisk, Secrets secrets, Clock clock) {
        this.feeds = feeds;
        this.webRisk = webRisk;
        this.secrets = secrets;
        this.clock = clock;
    }

    public Collection<Blocklist> lists() {
        return current().lists().values();
    }

    public Optional<Evidence> inFeeds(Destination destination) {
        for (Blocklist list : lists()) {
            Optional<Evidence> evidence = list.on(destination, clock.instant());
            if (evidence.isPresent()) {
                return evidence;
            }
        }
        return Optional.empty();
    }

    /** Asks the feeds about the page and, since each question is paid for, Web Risk about the host alone. */
    Optional<Evidence> onDestination(Destination destination) {
        return inFeeds(destination).or(() -> askWebRisk(() -> destination.host().flatMap(Listing::ofHost)));
    }

    /** For a template whose host has passed. */
    Optional<Evidence> onTemplate(Template template) {
        return askWebRisk(() -> template.host().flatMap(_ -> Listing.ofUrl(template.url())));
    }

    private Optional<Evidence> askWebRisk(Supplier<Optional<Listing>> subject) {
        FeedSettings settings = current().settings();
        if (settings == null || settings.webRisk() == null) {
            return Optional.empty();
        }
        FeedSettings.WebRiskSettings account = settings.webRisk();
        return subject.get().filter(settings::actsOn).flatMap(listing -> webRisk.check(account, listing));
    }

    private Sources current() {
        Sources seen = sources;
        return RecentReads.isFresh(seen.readAt(), clock.instant(), LIFETIME) ? seen : refresh();
    }

    private synchronized Sources refresh() {
        Instant now = clock.instant();
        if (!RecentReads.isFresh(sources.readAt(), now, LIFETIME)) {
            Map<String, Blocklist> lists = new LinkedHashMap<>();
            for (FeedStatus feed : feeds.statuses()) {
                if (feed.digest() != null) {
                    String name = feed.name() + "/" + feed.digest();
                    Blocklist loaded = sources.lists().get(name);
                    lists.put(
                            name,
                            loaded != null
                                    ? loaded
                                    : new Blocklist(feed.name(), feeds.load(feed.name(), feed.digest())));
                }
            }
            sources = new Sources(now, lists, settings());
        }
        return sources;
    }

    private @Nullable FeedSettings settings() {
        try {
            return FeedSettings.read(secrets);
        } catch (Problem mistyped) {
            // The refresh task reports this. An operator's slip is no reason to refuse a brand's link.
            return sources.settings();
        }
    }
}
