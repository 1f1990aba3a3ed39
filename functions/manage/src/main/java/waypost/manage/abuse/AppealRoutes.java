package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.api.Access;
import waypost.api.Call;
import waypost.api.Checks;
import waypost.api.Operation;
import waypost.api.Router;
import waypost.block.Target;
import waypost.http.Problem;
import waypost.http.Reply;
import waypost.link.Link;
import waypost.office.Office;
import waypost.shortlink.LinkView;
import waypost.tap.LinkState;
import waypost.tap.Situation;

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
    private final Reviews reviews;

    private AppealRoutes(Office office) {
        this.office = office;
        this.reviews = new Reviews(office);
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
        Situation situation = office.links().situation(link);
        LinkView shown = office.links().view(situation);
        Optional<Review> review =
                reviews.find(Review.idOf(Target.of(link))).or(() -> reviews.find(Review.idOf(Reviews.targetOf(link))));
        Review.Appeal appeal = review.map(Review::appeal).orElse(null);
        Review.Decision decision = review.map(Review::decision).orElse(null);
        boolean pending = appeal != null
                && review.orElseThrow().open()
                && (decision == null || !decision.at().isAfter(appeal.at()));
        return new HoldView(
                shown.state(), shown.reason(), BlockView.covering(situation, office), appeal, pending, decision);
    }
}
