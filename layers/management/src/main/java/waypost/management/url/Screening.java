package waypost.management.url;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import waypost.core.backend.Backend;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.Template;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.link.HostIndex;
import waypost.core.storage.RecentReads;
import waypost.core.storage.Task;
import waypost.management.abuse.Block;
import waypost.management.abuse.BlockTarget;
import waypost.management.brand.Allowances;

/** Says whether a destination is known to be unsafe. It never fetches the destination. */
public final class Screening {
    public static final String REFRESH_TASK = "refresh-feeds";
    /** Checks a link, or a campaign's or job's links, against every list. Its body is a {@link HostIndex.Target}. */
    public static final String RESCREEN_TASK = "rescreen-links";
    /** The name under which screening's blocks are audited. */
    public static final String KEY_ID = "screening";

    private static final Duration LIFETIME = Duration.ofSeconds(2);

    /** The lists in force, each under its feed's name and digest. */
    private record Sources(
            Instant readAt,
            Map<String, Blocklist> lists,
            @Nullable FeedSettings settings) {}

    private final Backend backend;
    private final FeedRepository store;
    private final WebRisk webRisk;
    private volatile Sources sources = new Sources(Instant.EPOCH, Map.of(), null);

    public Screening(Backend backend, Allowances allowances) {
        this.backend = backend;
        this.store = new FeedRepository(backend.tables(), backend.objects());
        this.webRisk = new WebRisk(backend, allowances);
    }

    public FeedRepository store() {
        return store;
    }

    public WebRisk webRisk() {
        return webRisk;
    }

    public Collection<Blocklist> lists() {
        return current().lists().values();
    }

    public Optional<Evidence> inFeeds(Destination destination) {
        for (Blocklist list : lists()) {
            Optional<Evidence> evidence = list.on(destination, backend.clock().instant());
            if (evidence.isPresent()) {
                return evidence;
            }
        }
        return Optional.empty();
    }

    /** Asks the feeds about the page and, since each question is paid for, Web Risk about the host alone. */
    public Optional<Evidence> onDestination(Destination destination) {
        return inFeeds(destination).or(() -> askWebRisk(() -> destination.host().flatMap(Listing::ofHost)));
    }

    /** For a template whose host has passed. */
    public Optional<Evidence> onTemplate(Template template) {
        return askWebRisk(() -> template.host().flatMap(_ -> Listing.ofUrl(template.url())));
    }

    /** A new template gives each of a campaign's links a new destination, which is too many to check within a request. */
    public void screenLinksOf(Campaign campaign) {
        if (lists().stream().anyMatch(list -> list.mayCover(campaign.settings().destination()))) {
            rescreen(HostIndex.Kind.CAMPAIGN, campaign.id());
        }
    }

    /** A job's rows are checked when its file is read, and reach its manifest later. A list may have changed in between. */
    public void screenLinksOf(String jobId, @Nullable Campaign campaign) {
        if (!lists().isEmpty()) {
            rescreen(HostIndex.Kind.JOB, jobId);
        }
        if (campaign != null) {
            screenLinksOf(campaign);
        }
    }

    /** A sweep passes over what is blocked already, so a block for another reason may have hidden a match. */
    public void screenAfterLifting(Block block) {
        BlockTarget target = block.target();
        if (block.evidence() == null && !lists().isEmpty()) {
            switch (target.scope()) {
                case LINK -> rescreen(HostIndex.Kind.LINK, target.id());
                case CAMPAIGN -> rescreen(HostIndex.Kind.CAMPAIGN, target.id());
                case BRAND, HOST -> {}
            }
        }
    }

    private void rescreen(HostIndex.Kind kind, String id) {
        Task.of(RESCREEN_TASK, new HostIndex.Source(kind, id)).sendTo(backend.queues(), Duration.ZERO);
    }

    private Optional<Evidence> askWebRisk(Supplier<Optional<Listing>> subject) {
        FeedSettings settings = current().settings();
        if (settings == null || settings.webRisk() == null) {
            return Optional.empty();
        }
        FeedSettings.WebRiskSettings account = settings.webRisk();
        return subject.get().filter(settings::heeds).flatMap(listing -> webRisk.check(account, listing));
    }

    private Sources current() {
        Sources seen = sources;
        return RecentReads.isFresh(seen.readAt(), backend.clock().instant(), LIFETIME) ? seen : refresh();
    }

    private synchronized Sources refresh() {
        Instant now = backend.clock().instant();
        if (!RecentReads.isFresh(sources.readAt(), now, LIFETIME)) {
            Map<String, Blocklist> lists = new LinkedHashMap<>();
            for (FeedStatus feed : store.statuses()) {
                if (feed.digest() != null) {
                    String name = feed.name() + "/" + feed.digest();
                    Blocklist loaded = sources.lists().get(name);
                    lists.put(
                            name,
                            loaded != null
                                    ? loaded
                                    : new Blocklist(feed.name(), store.load(feed.name(), feed.digest())));
                }
            }
            sources = new Sources(now, lists, settings());
        }
        return sources;
    }

    private @Nullable FeedSettings settings() {
        try {
            return FeedSettings.read(backend.secrets());
        } catch (Problem mistyped) {
            // The refresh task reports this. An operator's slip is no reason to refuse a brand's link.
            return sources.settings();
        }
    }
}
