package waypost.create;

import waypost.core.link.Link;
import waypost.core.link.LinkContext;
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
            Link link = call.isDryRun()
                    ? creator.preview(call.actor(), call.json())
                    : creator.create(call.actor(), call.json(), call.attempt().orElse(null));
            LinkContext context = views.context(link);
            return call.reply(views.afterChange(context, context, call.json()::has), link.version());
        });
        router.add(
                CreationOperations.BATCH, call -> call.reply(batches.create(call.actor(), call.json(), call::attempt)));
    }
}
