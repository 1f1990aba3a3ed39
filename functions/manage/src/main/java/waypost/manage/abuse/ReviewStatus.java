package waypost.manage.abuse;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What a review waits for, and the holds that its appeal and its decision belong to.
 *
 * @param awaitsLook it has been reported, or the operator has opened it, since the last decision
 * @param appealHoldId the hold that was appealed or, once the appeal is answered, the one that the answer left
 * @param decisionHoldId the hold that viewers saw once the decision had taken effect
 */
record ReviewStatus(
        @JsonProperty("awaitsLook") boolean awaitsLook,
        @JsonProperty("appealWaits") boolean appealWaits,
        @JsonProperty("appealHoldId") String appealHoldId,
        @JsonProperty("decisionHoldId") String decisionHoldId) {
    /** In place of an id, where a decision left nothing held. */
    static final String NO_HOLD = "none";

    /** In place of an id, where there is no appeal or decision, or its time has passed. */
    static final String PAST = "past";

    static final ReviewStatus NEW = new ReviewStatus(false, false, PAST, PAST);

    /** For a review that an earlier release stored, whose times are all there is to go by. */
    static ReviewStatus inferred(Review review, List<ActiveHold> holds) {
        Review.Appeal appeal = review.appeal();
        Review.Decision decision = review.decision();
        boolean answered = appeal != null
                && decision != null
                && (!review.open() || decision.at().isAfter(appeal.at()));
        boolean appealWaits = appeal != null && review.open() && !answered;
        String decisionHoldId = decision == null
                ? PAST
                : heldSince(holds, decision.at()).orElse(decision.verdict() == Review.Verdict.CLEAR ? NO_HOLD : PAST);
        String appealHoldId = appeal == null
                ? PAST
                : heldSince(holds, appeal.at()).orElse(answered && decisionHoldId.equals(NO_HOLD) ? NO_HOLD : PAST);
        boolean openedByAppeal = appealWaits
                && !review.openedAt().isBefore(requireNonNull(appeal).at());
        return new ReviewStatus(
                review.open() && (!openedByAppeal || !review.reporters().isEmpty()),
                appealWaits,
                appealHoldId,
                decisionHoldId);
    }

    /** The id of the hold that viewers see. */
    static String idOfFirst(List<ActiveHold> holds) {
        return holds.isEmpty() ? NO_HOLD : holds.getFirst().id();
    }

    boolean isOpen() {
        return awaitsLook || appealWaits;
    }

    ReviewStatus needingLook() {
        return new ReviewStatus(true, appealWaits, appealHoldId, decisionHoldId);
    }

    ReviewStatus appealed(String holdId) {
        return new ReviewStatus(awaitsLook, true, holdId, decisionHoldId);
    }

    ReviewStatus decided(String holdIdLeft) {
        return new ReviewStatus(false, false, appealWaits ? holdIdLeft : appealHoldId, holdIdLeft);
    }

    /** An appeal waits only while its hold is in force. */
    ReviewStatus under(List<ActiveHold> holds) {
        return new ReviewStatus(
                awaitsLook,
                appealWaits && holds.stream().anyMatch(hold -> hold.id().equals(appealHoldId)),
                appealHoldId,
                decisionHoldId);
    }

    /** What cleared an earlier hold says nothing of a later one, even when that is gone too. */
    ReviewStatus afterLaterHold() {
        return new ReviewStatus(
                awaitsLook,
                appealWaits,
                appealHoldId.equals(NO_HOLD) ? PAST : appealHoldId,
                decisionHoldId.equals(NO_HOLD) ? PAST : decisionHoldId);
    }

    /** Those releases gave a notice the id of its review. */
    private static Optional<String> heldSince(List<ActiveHold> holds, Instant time) {
        return holds.stream()
                .filter(hold -> hold.block() == null
                        ? hold.id().startsWith("rev_")
                        : !hold.block().createdAt().isAfter(time))
                .map(ActiveHold::id)
                .findFirst();
    }
}
