package waypost.tap;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.campaign.Campaign;
import waypost.domain.Site;
import waypost.link.Destination;
import waypost.link.Domain;
import waypost.link.Hold;
import waypost.link.Link;
import waypost.link.Standing;
import waypost.stop.StopList;
import waypost.storage.Key;
import waypost.storage.StorageException;
import waypost.storage.Tables;

/**
 * A link together with all else that bears on it.
 *
 * @param retired the link's domain no longer belongs to its brand
 */
public record Situation(Link link, @Nullable Campaign campaign, boolean retired, StopList stops) {
    /** Gives the document at a key. */
    public interface Source {
        <T> Optional<T> get(Key key, Class<T> type);

        /** Reads each key once, however many links share it. */
        static Source onceEach(Tables tables) {
            Map<Key, Optional<?>> read = new HashMap<>();
            return new Source() {
                @Override
                public <T> Optional<T> get(Key key, Class<T> type) {
                    return read.computeIfAbsent(key, _ -> tables.get(key).map(item -> item.read(type)))
                            .map(type::cast);
                }
            };
        }
    }

    public static Situation of(Link link, Source source, StopList stops) {
        String campaignId = link.terms().campaignId();
        Campaign campaign = campaignId == null
                ? null
                // A replica may have a link before its campaign, and only the campaign says whether the link is
                // stopped.
                : source.get(Campaign.storageKey(campaignId), Campaign.class)
                        .orElseThrow(() -> new StorageException("campaign " + campaignId + " has not arrived"));
        return of(link, campaign, source, stops);
    }

    public static Situation of(Link link, @Nullable Campaign campaign, Source source, StopList stops) {
        Domain domain = link.key().domain();
        boolean retired = !domain.isShared()
                && source.get(Site.storageKey(domain), Site.class)
                        .filter(site -> site.brandId().equals(link.brandId()))
                        .isEmpty();
        return new Situation(link, campaign, retired, stops);
    }

    public LinkState state(Instant now) {
        if (link.standing().deleted()) {
            return LinkState.DELETED;
        }
        if (block().isPresent()) {
            return LinkState.BLOCKED;
        }
        if (retired || link.standing().deactivated() || campaignStanding().deactivated()) {
            return LinkState.DEACTIVATED;
        }
        if (link.isOverCap() || expiresAt().filter(at -> !now.isBefore(at)).isPresent()) {
            return LinkState.EXPIRED;
        }
        return suspicion().isPresent() ? LinkState.SUSPICIOUS : LinkState.ACTIVE;
    }

    /** Where the link leads when no rule or split says otherwise, before UTM fields. */
    public Destination destination() {
        Destination own = link.terms().destination();
        return own != null
                ? own
                : requireNonNull(campaign)
                        .plan()
                        .destination()
                        .fill(link.terms().values());
    }

    /** Everywhere that the link can lead. */
    public Stream<Destination> destinations() {
        return Stream.concat(
                Stream.of(destination()), link.terms().effectiveRouting().destinations());
    }

    public Optional<Instant> expiresAt() {
        return Optional.ofNullable(link.terms().expiresAt())
                .or(() -> Optional.ofNullable(campaign).map(c -> c.plan().expiresAt()));
    }

    public Optional<String> sender() {
        return Optional.ofNullable(link.terms().sender())
                .or(() -> Optional.ofNullable(campaign).map(Campaign::sender));
    }

    /** Whether a tap's path has the sender header that this link needs, or none where it needs none. */
    public boolean acceptsSender(@Nullable String tapped) {
        return sender().orElse("").equalsIgnoreCase(requireNonNullElse(tapped, ""));
    }

    /** A block on the link, its campaign, its brand, or any host that it can lead to. */
    public Optional<Hold> block() {
        return Optional.ofNullable(link.standing().block())
                .or(() -> Optional.ofNullable(campaignStanding().block()))
                .or(() -> stops.onBrand(link.brandId()))
                .or(this::hostBlock);
    }

    public Optional<Hold> suspicion() {
        return Optional.ofNullable(link.standing().suspicion())
                .or(() -> Optional.ofNullable(campaignStanding().suspicion()));
    }

    private Optional<Hold> hostBlock() {
        return stops.parts().isEmpty()
                ? Optional.empty()
                : destinations()
                        .flatMap(destination -> destination.host().flatMap(stops::onHost).stream())
                        .findFirst();
    }

    private Standing campaignStanding() {
        return campaign == null ? Standing.GOOD : campaign.standing();
    }
}
