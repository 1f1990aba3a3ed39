package waypost.manage.abuse;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.core.stop.Hold;
import waypost.core.storage.Query;
import waypost.core.storage.Tokens;
import waypost.core.storage.Write;
import waypost.management.abuse.Block;
import waypost.management.abuse.BlockService;
import waypost.management.abuse.BlockTarget;
import waypost.management.abuse.RestrictionEditor;
import waypost.management.access.Access;
import waypost.management.api.Call;
import waypost.management.api.Checks;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.office.Office;

/** The operator's queue of reported and appealed links, and the decisions that close them. */
public final class ReviewRoutes {
    private static final String REVIEWS = "/v1/admin/reviews";

    public record ReviewRequest(String shortUrl) {}

    public record DecisionRequest(
            @JsonPropertyDescription(
                    "clear lifts the target's own block and notice; a block on its host or brand stays")
            Review.Verdict verdict,

            @JsonPropertyDescription("Viewers and the owner see this. Required unless the verdict is clear") @Nullable
            String reason) {}

    private final Office office;
    private final ReviewRepository reviews;

    private ReviewRoutes(Office office) {
        this.office = office;
        this.reviews = new ReviewRepository(office);
    }

    public static void addTo(Router router, Office office) {
        ReviewRoutes routes = new ReviewRoutes(office);
        router.add(
                Operation.get(
                                REVIEWS,
                                "listReviews",
                                "List open reviews, oldest first, or closed ones, newest first",
                                Access.OPERATOR)
                        .query("state", ReviewView.State.class, "open by default")
                        .lists(ReviewView.class),
                routes::list);
        router.add(
                Operation.post(
                                REVIEWS,
                                "openReview",
                                "Open a review of a link that nobody has reported",
                                Access.OPERATOR)
                        .takes(ReviewRequest.class)
                        .gives(201, ReviewView.class),
                routes::open);
        router.add(
                Operation.get(REVIEWS + "/{id}", "getReview", "Read a review", Access.OPERATOR)
                        .gives(200, ReviewView.class),
                call -> call.reply(routes.view(routes.require(call))));
        router.add(
                Operation.post(
                                REVIEWS + "/{id}/decision",
                                "decideReview",
                                "Decide a review, which closes it",
                                Access.OPERATOR)
                        .takes(DecisionRequest.class)
                        .gives(200, ReviewView.class),
                routes::decide);
    }

    private Reply list(Call call) {
        boolean open =
                call.queryEnum("state", ReviewView.State.class).orElse(ReviewView.State.OPEN) == ReviewView.State.OPEN;
        Query reviewed = open ? Review.all(true) : Review.all(false).reversed();
        return call.reply(office.tables().query(call.page(reviewed)).map(item -> view(item.read(Review.class))));
    }

    private Reply open(Call call) {
        Link link = office.links()
                .findPasted("shortUrl", call.body(ReviewRequest.class).shortUrl())
                .orElseThrow(() -> Problem.notFound("link"));
        return call.reply(view(reviews.change(
                link,
                call.caller().keyId(),
                "review.opened",
                null,
                review -> review.opened(link, office.clock().instant()))));
    }

    /** The verdict takes effect before the review closes, so a failure between the two leaves it in the queue. */
    private Reply decide(Call call) {
        Review review = require(call);
        DecisionRequest request = call.body(DecisionRequest.class);
        String reason = Checks.optionalText("reason", request.reason(), Hold.MAX_REASON_LENGTH);
        if (reason == null && request.verdict() != Review.Verdict.CLEAR) {
            throw Problem.invalid("reason", "this is required, since viewers and the owner will see it");
        }
        Review.Decision decision = new Review.Decision(office.clock().instant(), request.verdict(), reason);
        enact(review, decision, call.caller().keyId());
        return call.reply(view(reviews.change(
                review, call.caller().keyId(), "review.decided", decision, latest -> latest.closedBy(decision))));
    }

    private void enact(Review review, Review.Decision decision, String keyId) {
        BlockService blocks = office.blocks();
        BlockTarget target = review.target();
        Optional<Block> own =
                Optional.ofNullable(blocks.standings().of(target).block()).flatMap(hold -> blocks.find(hold.id()));
        if (decision.verdict() == Review.Verdict.BLOCK) {
            if (own.isEmpty()) {
                blocks.place(new Block(
                        Tokens.id("blk"), target, requireNonNull(decision.reason()), null, keyId, decision.at()));
            }
            return;
        }
        Hold suspicion = decision.verdict() == Review.Verdict.SUSPICIOUS
                ? new Hold(review.id(), requireNonNull(decision.reason()))
                : null;
        // One write, so that a link that goes from blocked to suspicious is never open in between.
        RestrictionEditor.Changed changed = blocks.standings()
                .change(
                        target,
                        keyId,
                        suspicion == null ? "cleared" : "suspected",
                        restrictions -> restrictions.withBlock(null).withSuspicion(suspicion),
                        own.stream()
                                .<Write>map(block -> new Write.Delete(Block.storageKey(block.id())))
                                .toList());
        if (suspicion != null) {
            blocks.announce(review.id() + decision.at(), target, "suspected", changed);
        }
    }

    private Review require(Call call) {
        return reviews.find(call.id("review")).orElseThrow(() -> Problem.notFound("review"));
    }

    private ReviewView view(Review review) {
        LinkContext context = office.links()
                .context(office.links().find(LinkKey.fromId(review.linkId())).orElseThrow());
        return new ReviewView(
                review.id(),
                review.open() ? ReviewView.State.OPEN : ReviewView.State.CLOSED,
                review.target().scope(),
                review.openedAt(),
                office.links().view(context),
                BlockView.covering(context, office),
                review.reportCount(),
                review.reports(),
                review.appeal(),
                review.decision());
    }
}
