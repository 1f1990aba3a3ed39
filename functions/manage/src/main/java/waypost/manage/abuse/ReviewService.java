package waypost.manage.abuse;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.core.stop.Hold;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Tokens;
import waypost.management.abuse.Block;
import waypost.management.abuse.BlockService;
import waypost.management.abuse.BlockTarget;
import waypost.management.api.Checks;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkViews;

/** The operator's queue of reported and appealed links, and the decisions that close them. */
public final class ReviewService {
    private final ReviewRepository reviews;
    private final BlockService blockService;
    private final OperatorBlockService operatorBlocks;
    private final LinkRepository links;
    private final LinkViews linkViews;
    private final Clock clock;

    public ReviewService(
            ReviewRepository reviews,
            BlockService blockService,
            OperatorBlockService operatorBlocks,
            LinkRepository links,
            LinkViews linkViews,
            Clock clock) {
        this.reviews = reviews;
        this.blockService = blockService;
        this.operatorBlocks = operatorBlocks;
        this.links = links;
        this.linkViews = linkViews;
        this.clock = clock;
    }

    Review require(String id) {
        return reviews.find(id).orElseThrow(() -> Problem.notFound("review"));
    }

    Page<ReviewView> list(ReviewView.State state, PageRequest page) {
        return reviews.page(state == ReviewView.State.OPEN, page).map(this::view);
    }

    ReviewView open(String keyId, Link link) {
        return view(reviews.change(link, keyId, "review.opened", null, review -> review.opened(link, clock.instant())));
    }

    /** The verdict takes effect before the review closes, so a failure between the two leaves it in the queue. */
    ReviewView decide(String keyId, Review review, Review.Verdict verdict, @Nullable String givenReason) {
        String reason = Checks.optionalText("reason", givenReason, Hold.MAX_REASON_LENGTH);
        if (reason == null && verdict != Review.Verdict.CLEAR) {
            throw Problem.invalid("reason", "this is required, since viewers and the owner will see it");
        }
        Review.Decision decision = new Review.Decision(clock.instant(), verdict, reason);
        enact(keyId, review, decision);
        return view(reviews.change(review, keyId, "review.decided", decision, latest -> latest.closedBy(decision)));
    }

    ReviewView view(Review review) {
        LinkContext context =
                linkViews.context(links.find(LinkKey.fromId(review.linkId())).orElseThrow());
        return new ReviewView(
                review.id(),
                review.open() ? ReviewView.State.OPEN : ReviewView.State.CLOSED,
                review.target().scope(),
                review.openedAt(),
                linkViews.of(context),
                operatorBlocks.covering(context),
                review.reportCount(),
                review.reports(),
                review.appeal(),
                review.decision());
    }

    private void enact(String keyId, Review review, Review.Decision decision) {
        BlockTarget target = review.target();
        switch (decision.verdict()) {
            case CLEAR -> blockService.liftOwnBlock(target, null, keyId);
            case SUSPICIOUS -> {
                Hold suspicion = new Hold(review.id(), requireNonNull(decision.reason()));
                blockService.announce(
                        review.id() + decision.at(),
                        target,
                        "suspected",
                        blockService.liftOwnBlock(target, suspicion, keyId));
            }
            case BLOCK -> {
                if (!blockService.hasOwnBlock(target)) {
                    blockService.place(new Block(
                            Tokens.id("blk"), target, requireNonNull(decision.reason()), null, keyId, decision.at()));
                }
            }
        }
    }
}
