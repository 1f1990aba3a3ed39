package waypost.manage.abuse;

import java.time.Clock;
import java.util.Optional;
import waypost.core.http.Problem;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.management.abuse.BlockTarget;
import waypost.management.access.Actor;
import waypost.management.api.Checks;
import waypost.management.link.LinkView;
import waypost.management.link.LinkViews;

/** Tells an owner why a link is held, and passes an appeal to the operator. */
public final class AppealService {
    private static final int MAX_MESSAGE_LENGTH = 2000;

    private final ReviewRepository reviews;
    private final OperatorBlockService operatorBlocks;
    private final LinkViews linkViews;
    private final Clock clock;

    public AppealService(
            ReviewRepository reviews, OperatorBlockService operatorBlocks, LinkViews linkViews, Clock clock) {
        this.reviews = reviews;
        this.operatorBlocks = operatorBlocks;
        this.linkViews = linkViews;
        this.clock = clock;
    }

    HoldView appeal(Actor actor, Link link, String text) {
        String message = Checks.text("message", text.replaceAll("\\s+", " "), MAX_MESSAGE_LENGTH);
        if (linkViews.of(link).reason() == null) {
            throw Problem.conflict(
                    "not_held", "This link is neither blocked nor suspicious, so there is nothing to appeal.");
        }
        Review.Appeal appeal = new Review.Appeal(clock.instant(), message);
        reviews.change(
                link,
                actor.keyId(),
                "review.appealed",
                appeal,
                review -> review.opened(link, appeal.at()).with(appeal));
        return hold(link);
    }

    HoldView hold(Link link) {
        LinkContext context = linkViews.context(link);
        LinkView shown = linkViews.of(context);
        Optional<Review> review = reviews.find(Review.idOf(BlockTarget.of(link)))
                .or(() -> reviews.find(Review.idOf(Review.targetOf(link))));
        Review.Appeal appeal = review.map(Review::appeal).orElse(null);
        Review.Decision decision = review.map(Review::decision).orElse(null);
        boolean pending = appeal != null
                && review.orElseThrow().open()
                && (decision == null || !decision.at().isAfter(appeal.at()));
        return new HoldView(shown.state(), shown.reason(), operatorBlocks.covering(context), appeal, pending, decision);
    }
}
