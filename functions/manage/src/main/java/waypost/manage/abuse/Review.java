package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.link.Link;
import waypost.core.storage.Stored;
import waypost.core.storage.Tokens;
import waypost.management.abuse.BlockTarget;

/**
 * All that has been said about one link, or about a campaign whose personal links it concerns.
 *
 * @param linkId the link that was last reported or appealed
 * @param reporters digests of those who have reported since the review was last opened
 */
record Review(
        @JsonProperty("id") String id,
        @JsonProperty("target") BlockTarget target,
        @JsonProperty("brandId") String brandId,
        @JsonProperty("linkId") String linkId,
        @JsonProperty("open") boolean open,
        @JsonProperty("openedAt") Instant openedAt,
        @JsonProperty("reportCount") long reportCount,
        @JsonProperty("reports") List<Report> reports,
        @JsonProperty("reporters") List<String> reporters,
        @JsonProperty("appeal") @Nullable Appeal appeal,
        @JsonProperty("decision") @Nullable Decision decision)
        implements Stored {
    private static final int MAX_REPORTS_KEPT = 20;
    private static final int MAX_REPORTERS_KEPT = 1000;

    public enum Category {
        @JsonProperty("phishing")
        PHISHING,
        @JsonProperty("malware")
        MALWARE,
        @JsonProperty("spam")
        SPAM,
        @JsonProperty("other")
        OTHER
    }

    public enum Verdict {
        /** Lifts the target's own block and notice. */
        @JsonProperty("clear")
        CLEAR,
        /** Puts a notice before the target. */
        @JsonProperty("suspicious")
        SUSPICIOUS,
        @JsonProperty("block")
        BLOCK
    }

    public record Report(
            @JsonProperty("at") Instant at,
            @JsonProperty("category") Category category,
            @JsonProperty("details") @Nullable String details) {}

    public record Appeal(
            @JsonProperty("at") Instant at,
            @JsonProperty("message") String message) {}

    public record Decision(
            @JsonProperty("at") Instant at,
            @JsonProperty("verdict") Verdict verdict,
            @JsonProperty("reason") @Nullable String reason) {}

    /** A personal link shares its campaign's review, unless it has been held by itself. */
    static BlockTarget targetOf(Link link) {
        String campaignId = link.settings().campaignId();
        boolean heldAlone =
                link.restrictions().block() != null || link.restrictions().suspicion() != null;
        return campaignId != null && link.settings().destinations().findAny().isEmpty() && !heldAlone
                ? new BlockTarget(BlockTarget.Scope.CAMPAIGN, campaignId)
                : BlockTarget.of(link);
    }

    /** A target has one review, so that its reports are grouped. */
    static String idOf(BlockTarget target) {
        return "rev_" + Tokens.digest(target.id()).substring(0, 20);
    }

    static Review blank(BlockTarget target, Link link) {
        return new Review(
                idOf(target),
                target,
                link.brandId(),
                link.key().id(),
                false,
                link.creation().at(),
                0,
                List.of(),
                List.of(),
                null,
                null);
    }

    Review opened(Link link, Instant now) {
        return open
                ? this
                : new Review(
                        id,
                        target,
                        brandId,
                        link.key().id(),
                        true,
                        now,
                        reportCount,
                        reports,
                        List.of(),
                        appeal,
                        decision);
    }

    /** One reporter counts once. */
    Review with(Report report, String reporter) {
        if (reporters.contains(reporter)) {
            return this;
        }
        return new Review(
                id,
                target,
                brandId,
                linkId,
                open,
                openedAt,
                reportCount + 1,
                Stream.concat(Stream.of(report), reports.stream())
                        .limit(MAX_REPORTS_KEPT)
                        .toList(),
                Stream.concat(Stream.of(reporter), reporters.stream())
                        .limit(MAX_REPORTERS_KEPT)
                        .toList(),
                appeal,
                decision);
    }

    Review with(Appeal newAppeal) {
        return new Review(
                id, target, brandId, linkId, open, openedAt, reportCount, reports, reporters, newAppeal, decision);
    }

    Review closedBy(Decision newDecision) {
        return new Review(
                id, target, brandId, linkId, false, openedAt, reportCount, reports, List.of(), appeal, newDecision);
    }
}
