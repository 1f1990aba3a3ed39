package waypost.manage;

import waypost.clicks.cap.RunningTotals;
import waypost.clicks.count.SealedDays;
import waypost.manage.campaign.CampaignRoutes;
import waypost.manage.link.ExplainRoutes;
import waypost.manage.link.Explainer;
import waypost.manage.link.LinkHistory;
import waypost.manage.link.LinkRoutes;
import waypost.manage.link.LinkService;
import waypost.manage.qr.Logos;
import waypost.manage.qr.QrRoutes;
import waypost.manage.qr.QrZipService;
import waypost.manage.search.ClickRanking;
import waypost.manage.search.LabelRoutes;
import waypost.manage.search.LinkSearch;
import waypost.manage.search.SearchRoutes;
import waypost.manage.search.WarehouseSearch;
import waypost.management.api.Router;
import waypost.management.link.EditNotices;
import waypost.management.link.LinkEditor;
import waypost.management.link.LinkSettingsCheck;
import waypost.management.search.LinkNames;

/** Builds the routes of links, campaigns and search. */
final class LinkWiring {
    private final SharedWiring parts;

    LinkWiring(SharedWiring parts) {
        this.parts = parts;
    }

    void addTo(Router router) {
        addLinks(router);
        addSearch(router);
        new CampaignRoutes(parts.campaignService, parts.cursors, parts.quickRates::withRates).addTo(router);
    }

    private void addLinks(Router router) {
        LinkService service = new LinkService(
                parts.linkFinder,
                parts.links,
                parts.linkViews,
                new LinkEditor(
                        new LinkSettingsCheck(parts.destinations),
                        new RunningTotals(parts.counts, new SealedDays(parts.tables), parts.tables, parts.clock)
                                ::totalFromHistory,
                        parts.clock),
                new EditNotices(parts.tables, parts.clock),
                parts.writes,
                parts.clock);
        new LinkRoutes(
                        service,
                        parts.linkFinder,
                        new LinkHistory(parts.audit, parts.linkViews, parts.jobs, parts.callers))
                .addTo(router);
        QrZipService zips = new QrZipService(
                parts.linkSelector, parts.cursors, parts.linkViews, parts.backend.objects(), parts.rates, parts.clock);
        new QrRoutes(parts.linkFinder, parts.linkViews, new Logos(parts.tables, parts.audit), zips).addTo(router);
        Explainer explainer = new Explainer(
                parts.linkFinder, parts.linkViews, parts.domains, parts.brands, parts.shortUrls, parts.clock);
        new ExplainRoutes(explainer).addTo(router);
    }

    private void addSearch(Router router) {
        LinkSearch search = new LinkSearch(
                parts.linkSelector,
                new LinkNames(parts.links, parts.campaigns, parts.domains, parts.shortUrls),
                new WarehouseSearch(parts.warehouse, parts.links, parts.jobs, parts.audit, parts.clock),
                new ClickRanking(parts.linkSelector, parts.reports, parts.counts),
                parts.linkViews,
                parts.keys);
        new SearchRoutes(search, parts.brandService, parts.shortUrls, parts.cursors).addTo(router);
        new LabelRoutes(parts.labels, parts.cursors).addTo(router);
    }
}
