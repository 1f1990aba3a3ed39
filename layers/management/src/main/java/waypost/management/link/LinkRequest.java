package waypost.management.link;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import waypost.core.link.LinkSettings;
import waypost.core.link.Routing;
import waypost.core.link.Rule;
import waypost.core.link.Utm;
import waypost.core.link.Variant;

/** A link as its owner asks for it, not yet checked. */
public record LinkRequest(
        @JsonPropertyDescription("Required, unless the link fills its campaign's template with values") @Nullable
        String destination,

        @JsonPropertyDescription("The code to use instead of a generated one") @Nullable
        String alias,

        @JsonPropertyDescription("One of the brand's verified domains; else the campaign's, or the shared one")
        @Nullable
        String domain,

        @JsonPropertyDescription("An SMS sender header, which makes the path /SENDER/CODE") @Nullable
        String sender,

        @Nullable Instant expiresAt,
        @Nullable String campaignId,

        @JsonPropertyDescription("A value for each of the campaign's placeholders")
        Map<String, String> values,

        @Nullable String title,
        List<String> tags,

        @JsonPropertyDescription("301, 302 (the default), 307 or 308") @Nullable
        Integer redirectStatus,

        @JsonPropertyDescription("Whether a tap's query is added to the destination; true by default") @Nullable
        Boolean forwardQuery,

        @Nullable Utm utm,

        @JsonPropertyDescription("Tried in order; the first that matches decides")
        List<Rule> rules,

        @JsonPropertyDescription("Shares out the viewers whom no rule matched")
        List<Variant> split,

        @Nullable String password,

        @JsonPropertyDescription("The link expires shortly after this many clicks") @Nullable
        Long maxClicks,

        @JsonPropertyDescription("Where the link leads once it has expired") @Nullable
        String fallback) {

    /** The request that would give these terms, but for the password, which cannot be read back. */
    public static LinkRequest of(LinkSettings settings) {
        Routing routing = settings.effectiveRouting();
        return new LinkRequest(
                Objects.toString(settings.destination(), null),
                null,
                null,
                settings.sender(),
                settings.expiresAt(),
                settings.campaignId(),
                settings.values(),
                settings.title(),
                settings.tags(),
                routing.redirectStatus(),
                routing.forwardQuery(),
                routing.utm(),
                routing.rules(),
                routing.split(),
                null,
                settings.maxClicks(),
                Objects.toString(routing.fallback(), null));
    }
}
