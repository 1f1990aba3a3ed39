package waypost.manage.links;

import java.util.function.UnaryOperator;
import waypost.api.Access;
import waypost.api.Call;
import waypost.api.Operation;
import waypost.api.Router;
import waypost.count.Counts;
import waypost.http.Problem;
import waypost.http.Reply;
import waypost.link.Link;
import waypost.link.PasswordHash;
import waypost.link.Standing;
import waypost.link.Terms;
import waypost.office.Office;
import waypost.shortlink.LinkRequest;
import waypost.shortlink.LinkView;
import waypost.shortlink.TermsCheck;

/** A link's life after its creation. */
public final class LinkRoutes {
    private static final String LINK = "/v1/links/{code}";

    private final Office office;
    private final TermsCheck check;
    private final Counts counts;

    private LinkRoutes(Office office) {
        this.office = office;
        this.check = new TermsCheck(office.destinations());
        this.counts = new Counts(office.tables());
    }

    public static void addTo(Router router, Office office) {
        LinkRoutes routes = new LinkRoutes(office);
        LinkSearch.addTo(router, office);
        History.addTo(router, office);
        QrCodes.addTo(router, office);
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
            LinkRequest request = call.patch(LinkRequest.of(link.terms()), LinkRequest.class);
            PasswordHash kept =
                    call.json().has("password") ? null : link.terms().password();
            Terms terms = check.check(
                    call.brand(), request, office.links().situation(link).campaign(), kept);
            Standing standing = link.standing();
            // The rollup looks at a cap only when the link is tapped, so one that is already passed is judged here.
            if (terms.maxClicks() != null
                    && !terms.maxClicks().equals(link.terms().maxClicks())) {
                standing = standing.withClicksAtCap(counts.allTimeClicks(link));
            }
            return link.changed(terms, standing, office.clock().instant());
        });
    }

    private Reply setDeactivated(Call call, String action, boolean deactivated) {
        return change(
                call,
                action,
                link -> link.changed(
                        link.terms(),
                        link.standing().withDeactivated(deactivated),
                        office.clock().instant()));
    }

    private Reply delete(Call call) {
        store(call, "link.deleted", link -> {
            call.checkVersion(link.version());
            return link.changed(
                    link.terms(), link.standing().asDeleted(), office.clock().instant());
        });
        return call.done();
    }

    private Reply change(Call call, String action, UnaryOperator<Link> change) {
        return show(call, store(call, action, link -> {
            if (link.standing().deleted()) {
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
