package waypost.manage.abuse;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import waypost.core.http.Problem;
import waypost.core.stop.Hold;
import waypost.core.storage.Tokens;
import waypost.management.abuse.Block;
import waypost.management.abuse.BlockService;
import waypost.management.abuse.BlockTarget;
import waypost.management.api.Checks;
import waypost.management.api.IfMatch;
import waypost.management.api.Warning;

/** Carries out the operator's decision of a review, and says what it lifts and what it leaves in force. */
public final class DecisionService {
    private final ReviewSubjects subjects;
    private final ReviewViews views;
    private final BlockService blockService;
    private final BlockReach reach;
    private final TargetNames names;
    private final Clock clock;

    public DecisionService(
            ReviewSubjects subjects,
            ReviewViews views,
            BlockService blockService,
            BlockReach reach,
            TargetNames names,
            Clock clock) {
        this.subjects = subjects;
        this.views = views;
        this.blockService = blockService;
        this.reach = reach;
        this.names = names;
        this.clock = clock;
    }

    /** The review as it is, with what the decision would warn of. */
    ReviewView preview(Review review, ReviewRoutes.DecisionRequest request, IfMatch ifMatch) {
        Review.Decision decision = checked(review, request);
        ReviewSubject subject = subjects.of(review);
        ifMatch.check(subject.version());
        List<Warning> warnings = warnings(subject, decision, ifMatch);
        BlockTarget target = review.target();
        if (decision.verdict() == Review.Verdict.BLOCK
                && subject.ownBlock().isEmpty()
                && target.scope() != BlockTarget.Scope.LINK) {
            warnings.addAll(
                    0,
                    BlockWarnings.ofReach(
                            target, names.phrase(target), reach.of(target, null).orElse(null)));
        }
        return views.of(subject, warnings);
    }

    /** The verdict takes effect before the review closes, so a failure between the two leaves it in the queue. */
    ReviewView decide(String keyId, Review review, ReviewRoutes.DecisionRequest request, IfMatch ifMatch) {
        Review.Decision decision = checked(review, request);
        ReviewSubject before = subjects.of(review);
        ifMatch.check(before.version());
        enact(keyId, before, decision);
        ReviewSubject after = subjects.of(review);
        // An appeal that the verdict has just granted is answered, not merely ended.
        Review closed = subjects.change(
                review,
                before.holds(),
                keyId,
                "review.decided",
                decision,
                latest -> latest.decided(decision, ReviewStatus.idOfFirst(after.targetHolds())));
        return views.of(after.with(closed), warnings(before, decision, ifMatch));
    }

    private Review.Decision checked(Review review, ReviewRoutes.DecisionRequest request) {
        String reason = Checks.optionalText("reason", request.reason(), Hold.MAX_REASON_LENGTH);
        if (reason == null && request.verdict() != Review.Verdict.CLEAR) {
            throw Problem.invalid("reason", "this is required, since viewers and the owner will see it");
        }
        if (request.verdict() == Review.Verdict.SUSPICIOUS && review.target().scope() == BlockTarget.Scope.BRAND) {
            throw Problem.invalid("verdict", "a whole brand can only be cleared or blocked");
        }
        return new Review.Decision(clock.instant(), request.verdict(), reason);
    }

    private void enact(String keyId, ReviewSubject subject, Review.Decision decision) {
        BlockTarget target = subject.review().target();
        Block own = subject.ownBlock().orElse(null);
        switch (decision.verdict()) {
            case CLEAR -> {
                if (target.scope() != BlockTarget.Scope.BRAND) {
                    blockService.liftOwnBlock(target, own, null, keyId);
                } else if (own != null) {
                    blockService.lift(own, keyId);
                }
            }
            case SUSPICIOUS -> {
                // A notice that viewers already see goes on under a new reason. Any other is a new hold.
                String id = subject.ownNotice()
                        .filter(_ -> own == null)
                        .map(Hold::id)
                        .orElseGet(() -> Tokens.id("ntc"));
                Hold notice = new Hold(id, requireNonNull(decision.reason()));
                blockService.announce(
                        subject.review().id() + decision.at(),
                        target,
                        "suspected",
                        blockService.liftOwnBlock(target, own, notice, keyId));
            }
            case BLOCK -> {
                String reason = requireNonNull(decision.reason());
                if (own == null) {
                    blockService.place(new Block(Tokens.id("blk"), target, reason, null, keyId, decision.at()));
                } else {
                    blockService.changeReason(own, reason, keyId);
                }
            }
        }
    }

    /** A caller that names a version has seen the target's own block. One that names none may not have. */
    private List<Warning> warnings(ReviewSubject before, Review.Decision decision, IfMatch ifMatch) {
        boolean blocking = decision.verdict() == Review.Verdict.BLOCK;
        List<Warning> warnings = new ArrayList<>();
        before.ownBlock().filter(_ -> ifMatch.versions().isEmpty()).ifPresent(own -> {
            if (!blocking) {
                warnings.add(new Warning(
                        "block_lifted",
                        "This decision lifts the block on " + names.phrase(own.target()) + ": “" + own.reason()
                                + "”."));
            } else if (!own.reason().equals(decision.reason())) {
                warnings.add(BlockWarnings.ofReplacedReason(own.reason()));
            }
        });
        for (ActiveHold other : before.others()) {
            boolean onOneLink = other.target().scope() == BlockTarget.Scope.LINK;
            if (blocking && other.isBlock() && onOneLink) {
                warnings.add(names.shownInstead(other));
            } else if (!blocking && (other.isBlock() || onOneLink || decision.verdict() == Review.Verdict.CLEAR)) {
                warnings.add(names.stillHolds(other));
            }
        }
        return warnings;
    }
}
