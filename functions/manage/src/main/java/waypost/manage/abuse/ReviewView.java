package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.link.LinkState;
import waypost.management.abuse.BlockTarget;
import waypost.management.api.Warning;
import waypost.management.link.LinkView;

/** A review as the operator sees it. */
public record ReviewView(
        String id,
        State state,

        @JsonPropertyDescription(
                "What a decision applies to: a link, a campaign with its personal links, or a brand that has appealed")
        BlockTarget.Scope scope,

        @JsonPropertyDescription("The short URL, or the campaign's or brand's name")
        String name,

        @JsonPropertyDescription("The state of what a decision applies to")
        LinkState targetState,

        String brandId,
        String brandName,
        Instant openedAt,

        @JsonPropertyDescription(
                "The link as it stands now. Where a campaign or a brand has appealed and no link is named, a stand-in whose code and shortUrl are empty")
        LinkView link,

        @JsonPropertyDescription("Everywhere that the link leads now")
        List<String> destinations,

        @JsonPropertyDescription("Where reported links led when they were reported, and no longer do")
        List<String> formerDestinations,

        @JsonPropertyDescription("The block that covers the link, of whatever scope") @Nullable
        BlockView block,

        @JsonPropertyDescription("Every block and notice on the target or its reported links")
        List<HoldSummary> holds,

        @JsonPropertyDescription("An address counts once a day, however often it reports")
        long reportCount,

        @JsonPropertyDescription("Up to 20, newest first") List<Report> reports,

        @JsonPropertyDescription(
                "The appeal against a hold that is in force, or the one that the latest decision answered")
        Review.@Nullable Appeal appeal,

        boolean appealPending,
        @JsonPropertyDescription("The latest decision") Review.@Nullable Decision decision,

        @JsonPropertyDescription(
                "For If-Match. It is not a count: it differs after each decision, and whenever the target's own block or notice does")
        long version,

        List<Warning> warnings) {
    public enum State {
        OPEN,
        CLOSED
    }

    public record Report(
            Instant at,
            Review.Category category,
            @Nullable String details,

            @JsonPropertyDescription("The text that the link was pasted with") @Nullable
            String message,

            @JsonPropertyDescription("The link that was reported, if that is known") @Nullable
            String shortUrl,

            @JsonPropertyDescription(
                    "Everywhere that it led at the time; empty if that is not known. One that was cut short ends in …")
            List<String> destinations) {}

    public record HoldSummary(
            @JsonPropertyDescription("The block's id; null for a notice") @Nullable
            String blockId,

            BlockTarget.Scope scope,
            String name,
            String reason,

            @JsonPropertyDescription("Whether it is the target's own, which a decision lifts or replaces")
            boolean own) {}
}
