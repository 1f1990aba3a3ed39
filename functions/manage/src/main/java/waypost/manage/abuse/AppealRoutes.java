package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import waypost.core.link.Link;
import waypost.manage.link.LinkFinder;
import waypost.management.access.Access;
import waypost.management.api.Call;
import waypost.management.api.Operation;
import waypost.management.api.Router;

/** An owner learns why a link is held, and asks the operator to look again. */
public final class AppealRoutes {
    public record AppealRequest(
            @JsonPropertyDescription("Why the link should be open")
            String message) {}

    private final AppealService appeals;
    private final LinkFinder links;

    public AppealRoutes(AppealService appeals, LinkFinder links) {
        this.appeals = appeals;
        this.links = links;
    }

    public void addTo(Router router) {
        router.add(
                Operation.get(
                                "/v1/links/{code}/hold",
                                "getLinkHold",
                                "Show why a link is blocked or suspicious, with any evidence and appeal",
                                Access.VIEWER)
                        .onDomain()
                        .gives(200, HoldView.class),
                call -> call.reply(appeals.hold(link(call))));
        router.add(
                Operation.post(
                                "/v1/links/{code}/appeal",
                                "appealLink",
                                "Ask the operator to lift a block or a notice",
                                Access.EDITOR)
                        .onDomain()
                        .takes(AppealRequest.class)
                        .gives(202, HoldView.class)
                        .allowedWhileSuspended(),
                call -> call.reply(appeals.appeal(
                        call.actor(), link(call), call.body(AppealRequest.class).message())));
    }

    private Link link(Call call) {
        return links.require(call.brand(), call.linkAddress());
    }
}
