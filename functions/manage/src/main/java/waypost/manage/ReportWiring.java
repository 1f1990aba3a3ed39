package waypost.manage;

import waypost.clicks.log.ClickLinks;
import waypost.clicks.log.LogVersions;
import waypost.clicks.warehouse.DayRepository;
import waypost.clicks.warehouse.Meter;
import waypost.core.stop.Suspects;
import waypost.manage.console.Console;
import waypost.manage.report.FilterParameters;
import waypost.manage.report.StatsRoutes;
import waypost.manage.share.ShareCoverage;
import waypost.manage.share.ShareGate;
import waypost.manage.share.ShareRepository;
import waypost.manage.share.ShareRoutes;
import waypost.manage.share.ShareService;
import waypost.manage.share.SharedReportRoutes;
import waypost.manage.share.SharedReportService;
import waypost.manage.share.SubjectCheck;
import waypost.manage.warehouse.ClickFeedService;
import waypost.manage.warehouse.DayRoutes;
import waypost.manage.warehouse.DayService;
import waypost.manage.warehouse.UsageService;
import waypost.manage.warehouse.WarehouseRoutes;
import waypost.manage.webhook.DeliveryRoutes;
import waypost.manage.webhook.DeliveryService;
import waypost.manage.webhook.WebhookRoutes;
import waypost.manage.webhook.WebhookService;
import waypost.management.api.Router;
import waypost.management.webhook.DeliveryRepository;
import waypost.management.webhook.OutboxRepository;
import waypost.management.webhook.ReceiverPolicy;
import waypost.management.webhook.WebhookRepository;

/** Builds the routes that give figures and clicks: reports, shares and webhooks. */
final class ReportWiring {
    private final SharedWiring parts;

    ReportWiring(SharedWiring parts) {
        this.parts = parts;
    }

    void addTo(Router router, Console console) {
        addReports(router);
        addShares(router, console);
        addWebhooks(router);
    }

    private void addReports(Router router) {
        new StatsRoutes(
                        parts.reports,
                        parts.linkFinder,
                        parts.rateService,
                        new FilterParameters(parts.campaigns, parts.shortUrls),
                        parts.clock)
                .addTo(router);
        DayService days = new DayService(
                new DayRepository(parts.tables),
                new LogVersions(parts.tables, parts.clock),
                parts.audit,
                parts.backend.objects(),
                parts.backend.queues(),
                parts.clock);
        UsageService usage = new UsageService(new Meter(parts.tables, parts.backend.objects()), days, parts.clock);
        new DayRoutes(days).addTo(router);
        ClickFeedService feed =
                new ClickFeedService(parts.clickFeed, new ClickLinks(parts.tables), parts.campaigns, parts.cursors);
        new WarehouseRoutes(usage, feed, parts.brandService).addTo(router);
    }

    private void addShares(Router router, Console console) {
        ShareRepository shares = new ShareRepository(parts.tables, parts.audit);
        ShareCoverage coverage = new ShareCoverage(shares, parts.links, parts.campaigns);
        SubjectCheck subjects =
                new SubjectCheck(parts.linkFinder, parts.links, parts.campaigns, parts.labels, parts.shortUrls);
        new ShareRoutes(
                        new ShareService(shares, subjects, coverage, parts.cursors, parts.clock),
                        parts.settings.apiUrl())
                .addTo(router);
        new SharedReportRoutes(
                        new ShareGate(
                                shares,
                                coverage,
                                parts.stops,
                                parts.rates,
                                new Suspects(parts.settings.addressKey()),
                                parts.clock),
                        new SharedReportService(
                                parts.reports,
                                parts.quickRates,
                                parts.brands,
                                parts.links,
                                parts.campaigns,
                                parts.campaignViews,
                                parts.clock),
                        console,
                        parts.clock)
                .addTo(router);
    }

    private void addWebhooks(Router router) {
        DeliveryRepository deliveries = new DeliveryRepository(parts.tables);
        DeliveryService log = new DeliveryService(deliveries, parts.backend.queues(), parts.clock);
        WebhookService service = new WebhookService(
                new WebhookRepository(parts.tables, deliveries, parts.audit),
                log,
                new OutboxRepository(parts.tables),
                parts.campaigns,
                new ReceiverPolicy(parts.settings.isLocal()),
                parts.clickFeed,
                parts.clock);
        new WebhookRoutes(service).addTo(router);
        new DeliveryRoutes(log, service).addTo(router);
    }
}
