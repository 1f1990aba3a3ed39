package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;
import waypost.management.abuse.BlockTarget;

/** What the operator wants blocked, and why. */
public record BlockRequest(
        BlockTarget.Scope scope,

        @JsonPropertyDescription(
                "A short URL; a campaign's id, name or any of its short URLs; a brand's id or name; a host, which covers its subdomains; or a page's URL")
        String target,

        @JsonPropertyDescription("For a campaign that is given by its name, its brand's id or name") @Nullable
        String brand,

        @JsonPropertyDescription("Viewers and the owner see this")
        String reason) {}
