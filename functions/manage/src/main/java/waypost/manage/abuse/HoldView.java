package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;
import waypost.core.link.LinkState;

/** What an owner may know: the evidence, but not who reported or what they wrote. */
public record HoldView(
        LinkState state,

        @JsonPropertyDescription("Why the link is blocked or suspicious") @Nullable
        String reason,

        @Nullable BlockView block,
        Review.@Nullable Appeal appeal,

        @JsonPropertyDescription("Whether the appeal still waits for the operator")
        boolean appealPending,

        Review.@Nullable Decision decision) {}
