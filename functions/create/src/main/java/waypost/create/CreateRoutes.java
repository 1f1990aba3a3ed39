package waypost.create;

import waypost.core.link.Link;
import waypost.management.api.Router;
import waypost.management.link.CreationOperations;
import waypost.management.link.LinkViews;

/** The two routes that create links. */
final class CreateRoutes {
    private final LinkCreator creator;
    private final BatchCreator batches;
    private final LinkViews views;

    CreateRoutes(LinkCreator creator, BatchCreator batches, LinkViews views) {
        this.creator = creator;
        this.batches = batches;
        this.views = views;
    }

    void addTo(Router router) {
        router.add(CreationOperations.CREATE, call -> {
            Link link = creator.create(call.actor(), call.json(), call.attempt().orElse(null));
            return call.reply(views.of(link), link.version());
        });
        router.add(
                CreationOperations.BATCH, call -> call.reply(batches.create(call.actor(), call.json(), call::attempt)));
    }
}
