package waypost.core.link;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.domain.Domain;
import waypost.core.domain.Site;
import waypost.core.http.Destination;
import waypost.core.stop.Hold;
import waypost.core.stop.Restrictions;
import waypost.core.stop.StopList;
import waypost.core.storage.Key;
import waypost.core.storage.StorageException;
import waypost.core.storage.Tables;

/**
 * A link with everything else that decides its state: its campaign, its domain's owner and the stop list.
 *
 * @param retired the link's domain no longer belongs to its brand
 */
public record LinkContext(Link link, @Nullable Campaign campaign, boolean retired, StopList stops) {
    /** Gives the document at a key. */
    public interface Documents {
        <T> Optional<T> get(Key key, Class<T> type);

        /** Reads each key once, however many links share it. */
        static Documents onceEach(Tables tables) {
            Map<Key, Optional<?>> read = new HashMap<>();
            return new Documents() {
                @Override
                public <T> Optional<T> get(Key key, Class<T> type) {
                    return read.computeIfAbsent(key, _ -> tables.get(key).map(item -> item.read(type)))
                            .map(type::cast);
                }
            };
        }
    }

    public static LinkContext of(Link link, Documents documents, StopList stops) {
        String campaignId = link.settings().campaignId();
        Campaign campaign = campaignId == null
                ? null
                // A replica may have a link before its campaign, and only the campaign says whether the link is
                // stopped.
                : documents
                        .get(Campaign.storageKey(campaignId), Campaign.class)
                        .orElseThrow(() -> new StorageException("campaign " + campaignId + " has not arrived"));
        return of(link, campaign, documents, stops);
    }

    public static LinkContext of(Link link, @Nullable Campaign campaign, Documents documents, StopList stops) {
        Domain domain = link.key().domain();
        boolean retired = !domain.isShared()
                && documents
                        .get(Site.storageKey(domain), Site.class)
                        .filter(site -> site.brandId().equals(link.brandId()))
                        .isEmpty();
        return new LinkContext(link, campaign, retired, stops);
    }

    public LinkState state(Instant now) {
        if (link.restrictions().deleted()) {
            return LinkState.DELETED;
        }
        if (block().isPresent()) {
            return LinkState.BLOCKED;
        }
        if (retired
                || link.restrictions().deactivated()
                || campaignRestrictions().deactivated()) {
            return LinkState.DEACTIVATED;
        }
        if (link.isOverCap() || isPastExpiry(now)) {
            return LinkState.EXPIRED;
        }
        return suspicion().isPresent() ? LinkState.SUSPICIOUS : LinkState.ACTIVE;
    }

    public EffectiveRouting routing() {
        return new EffectiveRouting(
                link.settings(),
                campaign == null ? null : campaign.settings(),
                variant().orElse(null));
    }

    /** The variant of its campaign's split that the link keeps, even if the split no longer has it. */
    public Optional<String> variant() {
        return campaign == null ? Optional.empty() : link.variantIn(campaign);
    }

    /** Everywhere that the link can lead. */
    public Stream<Destination> destinations() {
        return routing().destinations();
    }

    public Optional<Instant> expiresAt() {
        return Optional.ofNullable(link.settings().expiresAt())
                .or(() -> Optional.ofNullable(campaign).map(c -> c.settings().expiresAt()));
    }

    public Optional<String> sender() {
        return Optional.ofNullable(link.settings().sender())
                .or(() -> Optional.ofNullable(campaign).map(Campaign::sender));
    }

    public Optional<String> folder() {
        return Optional.ofNullable(link.settings().folder())
                .or(() -> Optional.ofNullable(campaign).map(c -> c.settings().folder()));
    }

    /** Whether a tap's sender header, or its lack of one, makes an address that the link has or has had. */
    public boolean acceptsSender(@Nullable String tapped) {
        String header = requireNonNullElse(tapped, "");
        return sender().orElse("").equalsIgnoreCase(header)
                || link.settings().formerSenders().stream().anyMatch(header::equalsIgnoreCase);
    }

    /** Each deactivation that holds, even where a block hides it in the state. */
    public List<StoppedBy> stoppedBy() {
        return Arrays.stream(StoppedBy.values())
                .filter(cause -> switch (cause) {
                    case LINK -> link.restrictions().deactivated();
                    case CAMPAIGN -> campaignRestrictions().deactivated();
                    case DOMAIN -> retired;
                })
                .toList();
    }

    public boolean isPastExpiry(Instant now) {
        return expiresAt().filter(at -> !now.isBefore(at)).isPresent();
    }

    /** A block on the link, its campaign, its brand, or any host or page that it can lead to. */
    public Optional<Hold> block() {
        return Optional.ofNullable(link.restrictions().block())
                .or(() -> Optional.ofNullable(campaignRestrictions().block()))
                .or(() -> stops.onBrand(link.brandId()))
                .or(this::destinationBlock);
    }

    public Optional<Hold> suspicion() {
        return Optional.ofNullable(link.restrictions().suspicion())
                .or(() -> Optional.ofNullable(campaignRestrictions().suspicion()));
    }

    private Optional<Hold> destinationBlock() {
        return stops.parts().isEmpty()
                ? Optional.empty()
                : routing()
                        .destinations(stops::hasPagesOnHostOf)
                        .flatMap(destination -> stops.on(destination).stream())
                        .findFirst();
    }

    private Restrictions campaignRestrictions() {
        return campaign == null ? Restrictions.NONE : campaign.restrictions();
    }
}
