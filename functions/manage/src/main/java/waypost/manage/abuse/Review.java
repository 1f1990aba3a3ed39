package waypost.manage.abuse;

import static java.util.Objects.requireNonNull;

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
 * All that has been said about one link, about a campaign and its personal links, or about a blocked brand.
 *
 * @param linkId the link whose report or appeal last opened it; none if only a campaign or a brand has appealed
 * @param status none where an earlier release stored the review, until {@link #under} has inferred it
 * @param reporters digests of those who have reported since the review was last opened
 */
record Review(
        @JsonProperty("id") String id,
        @JsonProperty("target") BlockTarget target,
        @JsonProperty("brandId") String brandId,
        @JsonProperty("linkId") @Nullable String linkId,
        @JsonProperty("open") boolean open,
        @JsonProperty("openedAt") Instant openedAt,
        @JsonProperty("reportCount") long reportCount,
        @JsonProperty("reports") List<Report> reports,
        @JsonProperty("reporters") List<String> reporters,
        @JsonProperty("appeal") @Nullable Appeal appeal,
        @JsonProperty("decision") @Nullable Decision decision,
        @JsonProperty("status") @Nullable ReviewStatus status)
        implements Stored {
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

    /**
     * Earlier releases stored only the first three.
     *
     * @param message the text that the link was pasted with
     * @param destinations where the link led at the time
     */
    record Report(
            @JsonProperty("at") Instant at,
            @JsonProperty("category") Category category,
            @JsonProperty("details") @Nullable String details,
            @JsonProperty("message") @Nullable String message,
            @JsonProperty("reporter") @Nullable String reporter,
            @JsonProperty("linkId") @Nullable String linkId,
            @JsonProperty("destinations") List<String> destinations) {
        boolean repeats(Report earlier) {
            return equals(new Report(
                    at,
                    earlier.category,
                    earlier.details,
                    earlier.message,
                    earlier.reporter,
                    earlier.linkId,
                    earlier.destinations));
        }
    }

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

    static Review blank(BlockTarget target, String brandId, @Nullable Link link) {
        return new Review(
                idOf(target),
                target,
                brandId,
                link == null ? null : link.key().id(),
                false,
                Instant.EPOCH,
                0,
                List.of(),
                List.of(),
                null,
                null,
                ReviewStatus.NEW);
    }

    ReviewStatus requireStatus() {
        return requireNonNull(status, "the review has not been held against its holds");
    }

    /** The review as it stands, given the holds in force. Every other change starts from this. */
    Review under(List<ActiveHold> holds) {
        return with((status == null ? ReviewStatus.inferred(this, holds) : status).under(holds));
    }

    Review with(ReviewStatus next) {
        return new Review(
                id,
                target,
                brandId,
                linkId,
                next.isOpen(),
                openedAt,
                reportCount,
                reports,
                next.isOpen() ? reporters : List.of(),
                appeal,
                decision,
                next);
    }

    Review opened(Link link, Instant now) {
        return waitingSince(link, now).with(requireStatus().needingLook());
    }

    /** One reporter counts once, though whatever is new in a further report is kept. */
    Review reported(Link link, Report report) {
        Review opened = opened(link, report.at());
        String reporter = requireNonNull(report.reporter());
        boolean counted = opened.reporters.contains(reporter);
        if (counted && reports.stream().anyMatch(report::repeats)) {
            return opened;
        }
        return new Review(
                id,
                target,
                brandId,
                opened.linkId,
                true,
                opened.openedAt,
                counted ? reportCount : reportCount + 1,
                KeptReports.adding(report, reports),
                Stream.concat(Stream.of(reporter), opened.reporters.stream())
                        .distinct()
                        .limit(MAX_REPORTERS_KEPT)
                        .toList(),
                appeal,
                decision,
                opened.status);
    }

    Review appealed(@Nullable Link link, Appeal newAppeal, String holdId) {
        return waitingSince(link, newAppeal.at())
                .with(newAppeal, decision)
                .with(requireStatus().appealed(holdId));
    }

    Review decided(Decision newDecision, String holdIdLeft) {
        return with(appeal, newDecision).with(requireStatus().decided(holdIdLeft));
    }

    private Review with(@Nullable Appeal newAppeal, @Nullable Decision newDecision) {
        return new Review(
                id,
                target,
                brandId,
                linkId,
                open,
                openedAt,
                reportCount,
                reports,
                reporters,
                newAppeal,
                newDecision,
                status);
    }

    /** An open review keeps its place in the queue, and its link if it has one. */
    private Review waitingSince(@Nullable Link link, Instant now) {
        String shown =
                link == null || (open && linkId != null) ? linkId : link.key().id();
        return new Review(
                id,
                target,
                brandId,
                shown,
                open,
                open ? openedAt : now,
                reportCount,
                reports,
                reporters,
                appeal,
                decision,
                status);
    }
}
