package waypost.shortlink;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import waypost.link.Routing;
import waypost.link.Rule;
import waypost.link.Terms;
import waypost.link.Utm;
import waypost.link.Variant;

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
    public static LinkRequest of(Terms terms) {
        Routing routing = terms.effectiveRouting();
        return new LinkRequest(
                Objects.toString(terms.destination(), null),
                null,
                null,
                terms.sender(),
                terms.expiresAt(),
                terms.campaignId(),
                terms.values(),
                terms.title(),
                terms.tags(),
                routing.redirectStatus(),
                routing.forwardQuery(),
                routing.utm(),
                routing.rules(),
                routing.split(),
                null,
                terms.maxClicks(),
                Objects.toString(routing.fallback(), null));
    }
}
