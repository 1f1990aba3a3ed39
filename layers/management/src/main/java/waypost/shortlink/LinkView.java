package waypost.shortlink;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import waypost.link.Hold;
import waypost.link.Link;
import waypost.link.Routing;
import waypost.link.Rule;
import waypost.link.Terms;
import waypost.link.Utm;
import waypost.link.Variant;
import waypost.tap.LinkState;
import waypost.tap.Situation;

/** A link as the API shows it, with what it takes from its campaign filled in. */
public record LinkView(
        String domain,
        String code,
        String shortUrl,
        String destination,

        @JsonPropertyDescription("Whether the destination is the campaign's template, filled with the link's values")
        boolean personal,

        LinkState state,

        @JsonPropertyDescription("Why the link is blocked or suspicious") @Nullable
        String reason,

        @Nullable String sender,
        @Nullable Instant expiresAt,
        @Nullable String campaignId,
        Map<String, String> values,
        @Nullable String title,
        List<String> tags,
        int redirectStatus,
        boolean forwardQuery,
        @Nullable Utm utm,
        List<Rule> rules,
        List<Variant> split,
        boolean hasPassword,
        @Nullable Long maxClicks,
        @Nullable String fallback,

        @JsonPropertyDescription("The clicks that an imported link had before it came here") @Nullable
        Long earlierClicks,

        String brandId,
        Instant createdAt,

        @JsonPropertyDescription("The API key that made the link; null if a job did") @Nullable
        String createdBy,

        Instant updatedAt,
        long version) {

    public static LinkView of(Situation situation, ShortUrls shortUrls, Instant now) {
        Link link = situation.link();
        Terms terms = link.terms();
        Routing routing = terms.effectiveRouting();
        String sender = situation.sender().orElse(null);
        return new LinkView(
                shortUrls.hostOf(link.key().domain()),
                link.key().code().text(),
                shortUrls.of(link.key(), sender),
                situation.destination().url(),
                terms.destination() == null,
                situation.state(now),
                situation.block().or(situation::suspicion).map(Hold::reason).orElse(null),
                sender,
                situation.expiresAt().orElse(null),
                terms.campaignId(),
                terms.values(),
                terms.title(),
                terms.tags(),
                routing.redirectStatus(),
                routing.forwardQuery(),
                routing.utm(),
                routing.rules(),
                routing.split(),
                terms.password() != null,
                terms.maxClicks(),
                Objects.toString(routing.fallback(), null),
                link.birth().earlierClicks(),
                link.brandId(),
                link.birth().at(),
                link.birth().keyId(),
                requireNonNullElse(link.changedAt(), link.birth().at()),
                link.version());
    }
}
