package waypost.manage.link;

import java.util.function.UnaryOperator;
import waypost.clicks.count.CountReader;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.link.Link;
import waypost.core.link.LinkSettings;
import waypost.core.link.PasswordHash;
import waypost.core.stop.Restrictions;
import waypost.management.access.Access;
import waypost.management.api.Call;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.link.LinkRequest;
import waypost.management.link.LinkSettingsCheck;
import waypost.management.link.LinkView;
import waypost.management.office.Office;

/** A link's life after its creation. */
public final class LinkRoutes {
    private static final String LINK = "/v1/links/{code}";

    private final Office office;
    private final LinkSettingsCheck check;
    private final CountReader counts;

    private LinkRoutes(Office office) {
        this.office = office;
        this.check = new LinkSettingsCheck(office.destinations());
        this.counts = new CountReader(office.tables());
    }

    public static void addTo(Router router, Office office) {
        LinkRoutes routes = new LinkRoutes(office);
        LinkSearch.addTo(router, office);
        LinkHistory.addTo(router, office);
        QrCode.addTo(router, office);
        Explainer.addTo(router, office);
        router.add(
                Operation.get(LINK, "getLink", "Read a link, even a deleted one", Access.VIEWER)
                        .onDomain()
                        .gives(200, LinkView.class),
                call -> routes.show(call, office.links().require(call)));
        router.add(
                change(Operation.patch(LINK, "editLink", "Edit a link", Access.EDITOR))
                        .takes(LinkRequest.class, "alias", "domain", "campaignId"),
                routes::edit);
        router.add(
                change(Operation.post(LINK + "/deactivate", "deactivateLink", "Stop a link", Access.EDITOR)),
                call -> routes.setDeactivated(call, "link.deactivated", true));
        router.add(
                change(Operation.post(
                        LINK + "/reactivate", "reactivateLink", "Undo a deactivation; a block stays", Access.EDITOR)),
                call -> routes.setDeactivated(call, "link.reactivated", false));
        router.add(
                Operation.delete(
                                LINK, "deleteLink", "Stop a link for good; its code and statistics stay", Access.EDITOR)
                        .onDomain()
                        .versioned(),
                routes::delete);
    }

    private static Operation change(Operation operation) {
        return operation.onDomain().versioned().gives(200, LinkView.class);
    }

    private Reply edit(Call call) {
        return change(call, "link.edited", link -> {
            LinkRequest request = call.patch(LinkRequest.of(link.settings()), LinkRequest.class);
            PasswordHash kept =
                    call.json().has("password") ? null : link.settings().password();
            LinkSettings settings = check.check(
                    call.brand(), request, office.links().context(link).campaign(), kept);
            Restrictions restrictions = link.restrictions();
            // The rollup looks at a cap only when the link is tapped, so one that is already passed is judged here.
            if (settings.maxClicks() != null
                    && !settings.maxClicks().equals(link.settings().maxClicks())) {
                restrictions = restrictions.withClicksAtCap(counts.allTimeClicks(link));
            }
            return link.changed(settings, restrictions, office.clock().instant());
        });
    }

    private Reply setDeactivated(Call call, String action, boolean deactivated) {
        return change(
                call,
                action,
                link -> link.changed(
                        link.settings(),
                        link.restrictions().withDeactivated(deactivated),
                        office.clock().instant()));
    }

    private Reply delete(Call call) {
        store(call, "link.deleted", link -> {
            call.checkVersion(link.version());
            return link.changed(
                    link.settings(),
                    link.restrictions().asDeleted(),
                    office.clock().instant());
        });
        return call.done();
    }

    private Reply change(Call call, String action, UnaryOperator<Link> change) {
        return show(call, store(call, action, link -> {
            if (link.restrictions().deleted()) {
                throw Problem.conflict(
                        "link_deleted", "This link has been deleted, which cannot be undone. Make a new one.");
            }
            call.checkVersion(link.version());
            return change.apply(link);
        }));
    }

    private Link store(Call call, String action, UnaryOperator<Link> change) {
        return office.links()
                .change(office.links().require(call).key(), call.caller().keyId(), action, change);
    }

    private Reply show(Call call, Link link) {
        return call.reply(office.links().view(link), link.version());
    }
}
