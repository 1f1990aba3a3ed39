package waypost.manage.abuse;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.json.Json;
import waypost.core.link.LinkContext;
import waypost.core.stop.Hold;
import waypost.core.storage.Tokens;
import waypost.management.abuse.Block;

/**
 * A review together with what it is about, as that stands now.
 *
 * @param target the context of the link or the campaign; none for a brand
 * @param links the review's link first, then any others that its reports name
 * @param targetHolds the holds on the whole target, the one that viewers see first
 * @param holds those, and the holds on any of the links
 */
record ReviewSubject(
        Review review,
        @Nullable LinkContext target,
        List<LinkContext> links,
        List<ActiveHold> targetHolds,
        List<ActiveHold> holds) {
    /** The block that a decision would lift or correct. */
    Optional<Block> ownBlock() {
        return own().flatMap(hold -> Stream.ofNullable(hold.block())).findFirst();
    }

    Optional<Hold> ownNotice() {
        return own().filter(hold -> !hold.isBlock()).map(ActiveHold::hold).findFirst();
    }

    /** The holds that no decision of this review touches. */
    List<ActiveHold> others() {
        return holds.stream()
                .filter(hold -> !hold.target().equals(review.target()))
                .toList();
    }

    /**
     * Changes with each decision, and with the target's own block and notice however they came about. Reports and the
     * owner's edits leave it alone, or either could keep a decision from ever being made.
     */
    long version() {
        Review.Decision decision = review.decision();
        String state =
                Json.write(own().map(ActiveHold::hold).toList()) + (decision == null ? "" : Json.write(decision));
        return Long.parseLong(Tokens.digest(state).substring(0, 10), 16) + 1;
    }

    ReviewSubject with(Review changed) {
        return new ReviewSubject(changed, target, links, targetHolds, holds);
    }

    private Stream<ActiveHold> own() {
        return targetHolds.stream().filter(hold -> hold.target().equals(review.target()));
    }
}
