package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.management.abuse.BlockTarget;
import waypost.management.link.LinkView;

/** A review as the operator sees it. */
public record ReviewView(
        String id,
        State state,

        @JsonPropertyDescription("link, or campaign where personal links were reported: a decision applies to that")
        BlockTarget.Scope scope,

        Instant openedAt,

        @JsonPropertyDescription("The link as it stands now")
        LinkView link,

        @JsonPropertyDescription("The block that covers the link, of whatever scope") @Nullable
        BlockView block,

        long reportCount,

        @JsonPropertyDescription("The latest 20, newest first")
        List<Review.Report> reports,

        Review.@Nullable Appeal appeal,
        @JsonPropertyDescription("The latest decision") Review.@Nullable Decision decision) {
    public enum State {
        OPEN,
        CLOSED
    }
}
