package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkState;
import waypost.management.abuse.BlockTarget;
import waypost.management.access.Access;
import waypost.management.api.Call;
import waypost.management.api.Checks;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.link.LinkView;
import waypost.management.office.Office;

/** An owner learns why a link is held, and asks the operator to look again. */
public final class AppealRoutes {
    private static final int MAX_MESSAGE_LENGTH = 2000;

    public record AppealRequest(
            @JsonPropertyDescription("Why the link should be open")
            String message) {}

    /** What an owner may know: the evidence, but not who reported or what they wrote. */
    public record HoldView(
            LinkState state,

            @JsonPropertyDescription("Why the link is blocked or suspicious") @Nullable
            String reason,

            @Nullable BlockView block,
            Review.@Nullable Appeal appeal,

            @JsonPropertyDescription("Whether the appeal still waits for the operator")
            boolean appealPending,

            Review.@Nullable Decision decision) {}

    private final Office office;
    private final ReviewRepository reviews;

    private AppealRoutes(Office office) {
        this.office = office;
        this.reviews = new ReviewRepository(office);
    }

    public static void addTo(Router router, Office office) {
        AppealRoutes routes = new AppealRoutes(office);
        router.add(
                Operation.get(
                                "/v1/links/{code}/hold",
                                "getLinkHold",
                                "Show why a link is blocked or suspicious, with any evidence and appeal",
                                Access.VIEWER)
                        .onDomain()
                        .gives(200, HoldView.class),
                call -> call.reply(routes.view(office.links().require(call))));
        router.add(
                Operation.post(
                                "/v1/links/{code}/appeal",
                                "appealLink",
                                "Ask the operator to lift a block or a notice",
                                Access.EDITOR)
                        .onDomain()
                        .takes(AppealRequest.class)
                        .gives(202, HoldView.class),
                routes::appeal);
    }

    private Reply appeal(Call call) {
        Link link = office.links().require(call);
        String message = Checks.text(
                "message", call.body(AppealRequest.class).message().replaceAll("\\s+", " "), MAX_MESSAGE_LENGTH);
        if (office.links().view(link).reason() == null) {
            throw Problem.conflict(
                    "not_held", "This link is neither blocked nor suspicious, so there is nothing to appeal.");
        }
        Review.Appeal appeal = new Review.Appeal(office.clock().instant(), message);
        reviews.change(
                link,
                call.caller().keyId(),
                "review.appealed",
                appeal,
                review -> review.opened(link, appeal.at()).with(appeal));
        return call.reply(view(link));
    }

    private HoldView view(Link link) {
        LinkContext context = office.links().context(link);
        LinkView shown = office.links().view(context);
        Optional<Review> review = reviews.find(Review.idOf(BlockTarget.of(link)))
                .or(() -> reviews.find(Review.idOf(ReviewRepository.targetOf(link))));
        Review.Appeal appeal = review.map(Review::appeal).orElse(null);
        Review.Decision decision = review.map(Review::decision).orElse(null);
        boolean pending = appeal != null
                && review.orElseThrow().open()
                && (decision == null || !decision.at().isAfter(appeal.at()));
        return new HoldView(
                shown.state(), shown.reason(), BlockView.covering(context, office), appeal, pending, decision);
    }
}
