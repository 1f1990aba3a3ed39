package waypost.manage.abuse;

import waypost.management.access.Access;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.api.TextSearch;
import waypost.management.campaign.CampaignView;
import waypost.management.url.HostNames;

/** What an operator asks while following a case: who links to a host, what a brand sends, and how the feeds stand. */
public final class ScreeningRoutes {
    private final HostUseService hostUses;
    private final BrandCampaignService campaigns;
    private final FeedService feeds;

    public ScreeningRoutes(HostUseService hostUses, BrandCampaignService campaigns, FeedService feeds) {
        this.hostUses = hostUses;
        this.campaigns = campaigns;
        this.feeds = feeds;
    }

    public void addTo(Router router) {
        router.add(
                Operation.get(
                                "/v1/admin/hosts/{host}/links",
                                "listHostUses",
                                "List the links, campaigns and jobs of every brand that lead to a host or its subdomains",
                                Access.OPERATOR)
                        .lists(HostUseService.HostUse.class),
                call -> call.reply(hostUses.list(HostNames.require("host", call.path("host")), call.page())));
        router.add(
                Operation.get(
                                "/v1/admin/brands/{id}/campaigns",
                                "listBrandCampaigns",
                                "List a brand's campaigns, newest first",
                                Access.OPERATOR)
                        .query("q", TextSearch.describe("the name or the destination"))
                        .lists(CampaignView.class),
                call -> call.reply(campaigns.list(call.id("brand"), TextSearch.of(call.query("q")), call.page())));
        router.add(
                Operation.get("/v1/admin/feeds", "listFeeds", "Show how the screening feeds stand", Access.OPERATOR)
                        .gives(200, FeedService.Feeds.class),
                call -> call.reply(feeds.status()));
        router.add(
                Operation.post("/v1/admin/feeds/refresh", "refreshFeeds", "Refresh the feeds now", Access.OPERATOR)
                        .givesNothing(202),
                call -> {
                    feeds.refreshSoon();
                    return call.done();
                });
    }
}
