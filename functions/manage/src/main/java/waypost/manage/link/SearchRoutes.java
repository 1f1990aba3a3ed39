package waypost.manage.link;

import java.util.Optional;
import java.util.Set;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.link.LinkState;
import waypost.core.routing.Os;
import waypost.core.routing.Viewer;
import waypost.manage.brand.BrandService;
import waypost.management.access.Access;
import waypost.management.api.Call;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.link.LinkRequest;
import waypost.management.link.LinkView;
import waypost.management.link.RoutingCheck;
import waypost.management.search.LinkFilter;
import waypost.management.url.ShortUrls;
import waypost.core.routing.Languages;

/** Lists and searches links, and explains one that someone has pasted. */
public final class SearchRoutes {
    private final LinkSearch search;
    private final Explainer explainer;
    private final BrandService brands;
    private final ShortUrls shortUrls;

    public SearchRoutes(LinkSearch search, Explainer explainer, BrandService brands, ShortUrls shortUrls) {
        this.search = search;
        this.explainer = explainer;
        this.brands = brands;
        this.shortUrls = shortUrls;
    }

    public void addTo(Router router) {
        router.add(
                filtered(Operation.get("/v1/links", "listLinks", "List and search links, newest first", Access.VIEWER)
                        .lists(LinkView.class)),
                call -> call.reply(search.ofBrand(call.brand(), filter(call), call.query("q"), call.page())));
        router.add(
                filtered(Operation.get(
                                "/v1/admin/brands/{id}/links",
                                "listBrandLinks",
                                "List and search any brand's links",
                                Access.OPERATOR)
                        .lists(LinkView.class)),
                call -> call.reply(
                        search.ofBrand(brands.require(call.id("brand")), filter(call), call.query("q"), call.page())));
        router.add(
                Operation.get(
                                "/v1/admin/keys/{id}/links",
                                "listKeyLinks",
                                "List the links that one key made; the audit log has what it changed",
                                Access.OPERATOR)
                        .lists(LinkView.class),
                call -> call.reply(search.madeByKey(call.id("key"), call.page())));

        router.add(
                Operation.get("/v1/explain", "explain", "Say what tapping a link would do, and why", Access.ANY_KEY)
                        .query("url", "The short link, a message that holds it, or its code alone")
                        .query("country", "The viewer's country, such as IN")
                        .query("os", Os.class, "The viewer's system")
                        .query("language", "The viewer's language, such as hi")
                        .gives(200, Explanation.class),
                this::explain);
    }

    private static Operation filtered(Operation operation) {
        return operation
                .query(
                        "q",
                        "Words that must each appear in the short URL, destination, title or tags, in any letter case")
                .query("tag", "One of the link's tags")
                .query("folder", "The link's folder, or its campaign's if it has none")
                .query("campaignId", "The link's campaign. Only with this are the links of a campaign's jobs listed")
                .query("state", LinkState.class, "The link's state; without it, all but deleted")
                .query("domain", "The link's domain")
                .query("createdBy", "The id of the key that made the link")
                .query("externalId", "The brand's own id for the link, in its exact letter case");
    }

    private LinkFilter filter(Call call) {
        return new LinkFilter(
                Optional.empty(),
                LinkFilter.wordsOf(call.query("q").orElse(null)),
                call.query("tag"),
                call.query("folder"),
                Optional.empty(),
                call.query("campaignId"),
                call.queryEnum("state", LinkState.class).map(Set::of).orElse(LinkFilter.NOT_DELETED),
                call.query("domain").map(name -> shortUrls.hostOf(shortUrls.domain("domain", name))),
                call.query("createdBy"),
                call.query("externalId").map(LinkRequest::checkExternalId));
    }

    private Reply explain(Call call) {
        String pasted = call.query("url").orElseThrow(() -> Problem.invalid("url", "this is required"));
        Viewer viewer = new Viewer(
                call.query("country")
                        .map(country -> RoutingCheck.country("country", country))
                        .orElse(null),
                call.queryEnum("os", Os.class).orElse(Os.OTHER),
                call.query("language")
                        .map(language -> RoutingCheck.language("language", Languages.ofViewer(language)))
                        .orElse(null));
        return call.reply(explainer.explain(call.caller(), pasted, viewer));
    }
}
