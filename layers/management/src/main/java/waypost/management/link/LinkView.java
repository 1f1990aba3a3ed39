package waypost.management.link;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import waypost.core.link.AppTargets;
import waypost.core.link.EffectiveRouting;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkPreview;
import waypost.core.link.LinkSettings;
import waypost.core.link.LinkState;
import waypost.core.link.StoppedBy;
import waypost.core.routing.Routing;
import waypost.core.routing.RoutingPart;
import waypost.core.routing.Rule;
import waypost.core.routing.Utm;
import waypost.core.routing.Variant;
import waypost.core.stop.Hold;
import waypost.management.api.Warning;
import waypost.management.url.ShortUrls;

/** A link as the API shows it, with what it takes from its campaign filled in. */
public record LinkView(
        String domain,
        String code,
        String shortUrl,

        @JsonPropertyDescription("The addresses that the link had under other sender headers, which go on working")
        List<String> formerUrls,

        String destination,

        @JsonPropertyDescription(
                "Whether the destination is the campaign's template, or its variant's, filled with the link's values")
        boolean personal,

        LinkState state,

        @JsonPropertyDescription(
                "Each deactivation that holds, whatever the state: the link's own, its campaign's, or the loss of its domain")
        List<StoppedBy> stoppedBy,

        @JsonPropertyDescription("Why the link is blocked or suspicious") @Nullable
        String reason,

        @Nullable String sender,
        @Nullable Instant expiresAt,
        @Nullable String campaignId,
        Map<String, String> values,
        @Nullable String title,
        List<String> tags,

        @JsonPropertyDescription("The link's own, or else its campaign's") @Nullable
        String folder,

        @Nullable String externalId,
        Map<String, String> metadata,
        @Nullable LinkPreview preview,
        @Nullable AppTargets app,
        int redirectStatus,
        boolean forwardQuery,
        @Nullable Utm utm,
        List<Rule> rules,

        @JsonPropertyDescription(
                "The link's own. Of its campaign's split it has one variant, which gives the destination")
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
        long version,

        @JsonPropertyDescription("The variant of its campaign's split that the link keeps") @Nullable
        String variant,

        @JsonPropertyDescription(
                "Those of rules, split, utm, fallback, redirectStatus and forwardQuery that the link takes from its campaign")
        List<String> inherited,

        @JsonPropertyDescription(
                "What is ignored or overridden; after a change, also what keeps the link from redirecting")
        List<Warning> warnings,

        @JsonPropertyDescription("Over all time. Only in a list that is sorted by clicks")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        Long clicks) {
    static LinkView of(
            LinkContext context, ShortUrls shortUrls, Instant now, List<Warning> warnings, @Nullable Long clicks) {
        Link link = context.link();
        LinkSettings settings = link.settings();
        EffectiveRouting routing = context.routing();
        List<RoutingPart> inherited = routing.inherited();
        // The link's own parts are shown as they were written, so that an edit can start from them.
        Routing own = settings.ownRouting();
        Routing filled = inherited.isEmpty() ? own : routing.standalone();
        Utm utm = own.utm() == null || filled.utm() == null
                ? filled.utm()
                : own.utm().over(filled.utm());
        String sender = context.sender().orElse(null);
        return new LinkView(
                shortUrls.hostOf(link.key().domain()),
                link.key().code().text(),
                shortUrls.of(link.key(), sender),
                settings.formerSenders().stream()
                        .map(former -> shortUrls.of(link.key(), former.isEmpty() ? null : former))
                        .toList(),
                routing.destination().url(),
                settings.destination() == null,
                context.state(now),
                context.stoppedBy(),
                context.block().or(context::suspicion).map(Hold::reason).orElse(null),
                sender,
                context.expiresAt().orElse(null),
                settings.campaignId(),
                settings.values(),
                settings.title(),
                settings.tags(),
                context.folder().orElse(null),
                settings.externalId(),
                settings.metadata(),
                settings.preview(),
                settings.app(),
                routing.redirectStatus(),
                routing.forwardQuery(),
                utm,
                (inherited.contains(RoutingPart.RULES) ? filled : own).rules(),
                own.split(),
                settings.password() != null,
                settings.maxClicks(),
                Objects.toString((inherited.contains(RoutingPart.FALLBACK) ? filled : own).fallback(), null),
                link.creation().earlierClicks(),
                link.brandId(),
                link.creation().at(),
                link.creation().keyId(),
                link.updatedAt(),
                link.version(),
                context.variant().orElse(null),
                inherited.stream().map(RoutingPart::field).toList(),
                warnings,
                clicks);
    }
}
