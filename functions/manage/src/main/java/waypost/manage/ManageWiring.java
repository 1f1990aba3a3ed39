package waypost.manage;

import java.time.Clock;
import waypost.clicks.cap.RunningTotals;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.SealedDays;
import waypost.clicks.log.ClickFeed;
import waypost.clicks.log.ClickLinks;
import waypost.clicks.log.ClickLog;
import waypost.clicks.log.FeedIndex;
import waypost.clicks.log.LogVersions;
import waypost.clicks.round.BlobStore;
import waypost.clicks.round.BrandRounds;
import waypost.clicks.warehouse.AnswerRepository;
import waypost.clicks.warehouse.DayRepository;
import waypost.clicks.warehouse.Meter;
import waypost.core.backend.Backend;
import waypost.core.backend.Settings;
import waypost.core.stop.StopListReader;
import waypost.core.stop.Suspects;
import waypost.core.storage.RecentReads;
import waypost.core.storage.Tables;
import waypost.manage.abuse.AbuseReportRoutes;
import waypost.manage.abuse.AbuseReportService;
import waypost.manage.abuse.AppealRoutes;
import waypost.manage.abuse.AppealService;
import waypost.manage.abuse.BlockReach;
import waypost.manage.abuse.BlockRoutes;
import waypost.manage.abuse.BlockTargets;
import waypost.manage.abuse.BrandCampaignService;
import waypost.manage.abuse.DecisionService;
import waypost.manage.abuse.EarlierDestinations;
import waypost.manage.abuse.FeedService;
import waypost.manage.abuse.HoldFinder;
import waypost.manage.abuse.HostUseService;
import waypost.manage.abuse.OperatorBlockService;
import waypost.manage.abuse.ReviewRepository;
import waypost.manage.abuse.ReviewRoutes;
import waypost.manage.abuse.ReviewService;
import waypost.manage.abuse.ReviewSubjects;
import waypost.manage.abuse.ReviewViews;
import waypost.manage.abuse.ScreeningRoutes;
import waypost.manage.abuse.TargetNames;
import waypost.manage.access.KeyRoutes;
import waypost.manage.access.KeyService;
import waypost.manage.audit.AuditNames;
import waypost.manage.audit.AuditRoutes;
import waypost.manage.audit.AuditService;
import waypost.manage.brand.BrandRoutes;
import waypost.manage.brand.BrandSearch;
import waypost.manage.brand.BrandService;
import waypost.manage.campaign.CampaignExceptions;
import waypost.manage.campaign.CampaignRoutes;
import waypost.manage.campaign.CampaignService;
import waypost.manage.campaign.ExistingLinks;
import waypost.manage.console.Console;
import waypost.manage.domain.DomainLinks;
import waypost.manage.domain.DomainRoutes;
import waypost.manage.domain.DomainService;
import waypost.manage.job.CampaignJobRoutes;
import waypost.manage.job.EditRoutes;
import waypost.manage.job.ImportExportRoutes;
import waypost.manage.job.JobOutlook;
import waypost.manage.job.JobRoutes;
import waypost.manage.job.JobService;
import waypost.manage.job.JobSpecCheck;
import waypost.manage.job.RecipientSearch;
import waypost.manage.job.ReminderService;
import waypost.manage.job.RenameWarnings;
import waypost.manage.link.ExplainRoutes;
import waypost.manage.link.Explainer;
import waypost.manage.link.LinkFinder;
import waypost.manage.link.LinkHistory;
import waypost.manage.link.LinkRoutes;
import waypost.manage.link.LinkService;
import waypost.manage.meta.MetaRoutes;
import waypost.manage.qr.Logos;
import waypost.manage.qr.QrRoutes;
import waypost.manage.qr.QrZipService;
import waypost.manage.report.FilterParameters;
import waypost.manage.report.GroupLister;
import waypost.manage.report.QueryAllowance;
import waypost.manage.report.RateService;
import waypost.manage.report.ReportService;
import waypost.manage.report.StatsRoutes;
import waypost.manage.report.TopLinkService;
import waypost.manage.report.WarehouseAsker;
import waypost.manage.report.WarehouseClicks;
import waypost.manage.search.ClickRanking;
import waypost.manage.search.LabelRoutes;
import waypost.manage.search.LabelService;
import waypost.manage.search.LinkSearch;
import waypost.manage.search.SearchRoutes;
import waypost.manage.search.WarehouseSearch;
import waypost.manage.share.ShareGate;
import waypost.manage.share.ShareRepository;
import waypost.manage.share.ShareRoutes;
import waypost.manage.share.ShareService;
import waypost.manage.share.SharedReportRoutes;
import waypost.manage.share.SharedReportService;
import waypost.manage.share.SubjectCheck;
import waypost.manage.warehouse.DayRoutes;
import waypost.manage.warehouse.DayService;
import waypost.manage.warehouse.UsageService;
import waypost.manage.warehouse.WarehouseRoutes;
import waypost.manage.webhook.DeliveryRoutes;
import waypost.manage.webhook.DeliveryService;
import waypost.manage.webhook.WebhookRoutes;
import waypost.manage.webhook.WebhookService;
import waypost.management.abuse.BlockRepository;
import waypost.management.abuse.BlockService;
import waypost.management.abuse.HostIndexRepository;
import waypost.management.abuse.Rescreening;
import waypost.management.abuse.RestrictionEditor;
import waypost.management.abuse.StopListEditor;
import waypost.management.access.ApiKeyRepository;
import waypost.management.api.Authorizer;
import waypost.management.api.Idempotency;
import waypost.management.api.Router;
import waypost.management.audit.AuditLog;
import waypost.management.brand.BrandRepository;
import waypost.management.brand.RateLimiter;
import waypost.management.brand.WriteLimiter;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignViews;
import waypost.management.domain.DomainInstructions;
import waypost.management.domain.DomainRegistry;
import waypost.management.domain.DomainRepository;
import waypost.management.domain.VerifiedDomains;
import waypost.management.job.FileExpiry;
import waypost.management.job.JobControl;
import waypost.management.job.JobFiles;
import waypost.management.job.JobLinks;
import waypost.management.job.JobMessages;
import waypost.management.job.JobRepository;
import waypost.management.job.Manifests;
import waypost.management.job.RecipientLister;
import waypost.management.link.EditNotices;
import waypost.management.link.LabelIndex;
import waypost.management.link.LinkEditor;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkSettingsCheck;
import waypost.management.link.LinkViews;
import waypost.management.search.LinkNames;
import waypost.management.search.LinkSelector;
import waypost.management.url.DestinationPolicy;
import waypost.management.url.FeedRepository;
import waypost.management.url.Screening;
import waypost.management.url.ShortUrls;
import waypost.management.url.WebRisk;
import waypost.management.webhook.DeliveryRepository;
import waypost.management.webhook.OutboxRepository;
import waypost.management.webhook.ReceiverPolicy;
import waypost.management.webhook.WebhookRepository;

/** Builds the manage function's objects. The constructor makes those that several nouns share. */
public final class ManageWiring {
    private final Backend backend;
    private final Tables tables;
    private final Clock clock;
    private final Settings settings;
    private final AuditLog audit;
    private final ShortUrls shortUrls;
    private final StopListReader stops;
    private final BrandRepository brands;
    private final LinkViews linkViews;
    private final LinkRepository links;
    private final CampaignViews campaignViews;
    private final CampaignRepository campaigns;
    private final JobRepository jobs;
    private final JobLinks jobLinks;
    private final DomainRepository domains;
    private final VerifiedDomains verifiedDomains;
    private final ApiKeyRepository keys;
    private final RateLimiter rates;
    private final WriteLimiter writes;
    private final FeedRepository feeds;
    private final Rescreening rescreening;
    private final DestinationPolicy destinations;
    private final CountReader counts;
    private final ClickFeed clickFeed;
    private final ReportService reports;
    private final RateService rateService;
    private final LinkFinder linkFinder;
    private final LinkSelector linkSelector;
    private final LabelService labels;
    private final WarehouseAsker warehouse;
    private final BrandService brandService;
    private final CampaignService campaignService;

    ManageWiring(Backend backend) {
        this.backend = backend;
        tables = backend.tables();
        clock = backend.clock();
        settings = backend.settings();
        audit = new AuditLog(tables, clock);
        shortUrls = new ShortUrls(settings.sharedUrl(), settings.sharedHosts());
        stops = new StopListReader(tables, clock, StopListReader.BACK_OFFICE_LIFETIME);
        brands = new BrandRepository(tables);
        linkViews = new LinkViews(tables, stops, shortUrls, clock);
        links = new LinkRepository(tables, audit, linkViews);
        campaignViews = new CampaignViews(tables, stops, shortUrls, clock);
        campaigns = new CampaignRepository(tables, audit, campaignViews);
        jobs = new JobRepository(tables, audit);
        jobLinks = new JobLinks(jobs, new Manifests(backend.objects()), links);
        linkSelector = new LinkSelector(links, new LabelIndex(tables), jobLinks, campaigns, linkViews);
        labels = new LabelService(new LabelIndex(tables), linkSelector, campaigns);
        domains = new DomainRepository(tables);
        verifiedDomains = new VerifiedDomains(domains, shortUrls);
        keys = new ApiKeyRepository(tables);
        rates = new RateLimiter(tables, clock);
        writes = new WriteLimiter(!settings.isLocal(), tables, clock, backend.sleeper());
        feeds = new FeedRepository(tables, backend.objects());
        Screening screening =
                new Screening(feeds, new WebRisk(tables, rates, backend.metrics(), clock), backend.secrets(), clock);
        rescreening = new Rescreening(screening, backend.queues());
        destinations = new DestinationPolicy(
                shortUrls, new RecentReads(tables, clock, StopListReader.BACK_OFFICE_LIFETIME), stops, screening);
        counts = CountReader.over(tables, backend.objects());
        clickFeed = new ClickFeed(
                new BrandRounds(tables),
                new BlobStore(backend.objects()),
                new FeedIndex(tables, new ClickLog(backend.objects())),
                clock);
        boolean local = settings.isLocal();
        AnswerRepository answers = new AnswerRepository(tables, clock);
        warehouse = new WarehouseAsker(
                answers,
                backend.queues(),
                new QueryAllowance(
                        rates,
                        counts,
                        local ? QueryAllowance.Limits.LOCAL : QueryAllowance.Limits.ATHENA,
                        backend.metrics(),
                        clock),
                local ? WarehouseAsker.Pacing.LOCAL : WarehouseAsker.Pacing.ATHENA,
                clock,
                backend.sleeper());
        reports = new ReportService(
                counts,
                new SealedDays(tables),
                new WarehouseClicks(warehouse, audit, clock),
                new GroupLister(campaigns, shortUrls),
                new TopLinkService(counts, links, linkViews, shortUrls),
                local ? ReportService.LOCAL_DELAY : ReportService.DELAY_ON_AWS,
                clock);
        rateService = new RateService(
                campaigns, new RecipientLister(jobs, links), counts, reports, answers, warehouse, clock);
        linkFinder = new LinkFinder(links, shortUrls);
        brandService = new BrandService(brands, new BrandSearch(tables), keys, stops, audit, clock);
        campaignService = new CampaignService(
                campaigns,
                campaignViews,
                new CampaignExceptions(campaigns, links, jobs),
                new ExistingLinks(links, jobs),
                destinations,
                verifiedDomains,
                rescreening,
                writes,
                clock);
    }

    Router router(Console console) {
        Router router = new Router(
                new Authorizer(backend.secrets(), keys, brands, rates, clock), new Idempotency(tables, clock));
        addBrands(router);
        addLinks(router);
        addSearch(router);
        addJobs(router);
        addReports(router);
        addShares(router, console);
        addDomains(router);
        addWebhooks(router);
        addAbuse(router);
        new CampaignRoutes(campaignService, rateService::withRates).addTo(router);
        new MetaRoutes(stops).addTo(router);
        return router;
    }

    public static ReportService reports(Backend backend) {
        return new ManageWiring(backend).reports;
    }

    private void addBrands(Router router) {
        new BrandRoutes(brandService).addTo(router);
        new KeyRoutes(new KeyService(keys, audit, clock), brandService).addTo(router);
        AuditNames names = new AuditNames(brands, keys, campaigns, new ReviewRepository(tables, audit), shortUrls);
        new AuditRoutes(new AuditService(audit, names)).addTo(router);
    }

    private void addLinks(Router router) {
        LinkService service = new LinkService(
                linkFinder,
                links,
                linkViews,
                new LinkEditor(
                        new LinkSettingsCheck(destinations),
                        new RunningTotals(counts, new SealedDays(tables), tables, clock)::totalFromHistory,
                        clock),
                new EditNotices(tables, clock),
                writes,
                clock);
        new LinkRoutes(service, linkFinder, new LinkHistory(audit, linkViews, jobs, keys)).addTo(router);
        QrZipService zips = new QrZipService(linkSelector, linkViews, backend.objects(), rates, clock);
        new QrRoutes(linkFinder, linkViews, new Logos(tables, audit), zips).addTo(router);
        Explainer explainer = new Explainer(linkFinder, linkViews, domains, brands, shortUrls, clock);
        new ExplainRoutes(explainer).addTo(router);
    }

    private void addSearch(Router router) {
        LinkSearch search = new LinkSearch(
                linkSelector,
                new LinkNames(links, campaigns, domains, shortUrls),
                new WarehouseSearch(warehouse, links, jobs, audit, clock),
                new ClickRanking(linkSelector, reports, counts),
                linkViews,
                keys);
        new SearchRoutes(search, brandService, shortUrls).addTo(router);
        new LabelRoutes(labels).addTo(router);
    }

    private void addJobs(Router router) {
        JobFiles files = new JobFiles(backend.objects());
        JobControl control = new JobControl(jobs, files, new JobMessages(jobs, backend.queues()), clock);
        FileExpiry expiry = new FileExpiry(jobs, files, control, campaigns, backend.queues(), clock);
        JobSpecCheck specs = new JobSpecCheck(campaigns, jobs, verifiedDomains, clock);
        JobService service = new JobService(
                specs,
                jobs,
                control,
                files,
                expiry,
                new JobOutlook(
                        campaigns,
                        campaignViews,
                        jobs,
                        domains,
                        stops,
                        new RenameWarnings(
                                new ShareRepository(tables, audit),
                                new WebhookRepository(tables, new DeliveryRepository(tables), audit),
                                labels,
                                clock)),
                clock);
        new JobRoutes(service).addTo(router);
        ReminderService reminders = new ReminderService(campaignService, campaigns, service, jobs, clock);
        new CampaignJobRoutes(
                        service,
                        new RecipientSearch(jobs, files, campaigns, links, shortUrls),
                        reminders,
                        campaignService)
                .addTo(router);
        new ImportExportRoutes(service).addTo(router);
        new EditRoutes(service).addTo(router);
    }

    private void addReports(Router router) {
        new StatsRoutes(reports, linkFinder, rateService, new FilterParameters(campaigns, shortUrls), clock)
                .addTo(router);
        DayService days = new DayService(
                new DayRepository(tables),
                new LogVersions(tables, clock),
                audit,
                backend.objects(),
                backend.queues(),
                clock);
        UsageService usage = new UsageService(new Meter(tables, backend.objects()), days, clock);
        new DayRoutes(days).addTo(router);
        new WarehouseRoutes(usage, clickFeed, new ClickLinks(tables), brandService).addTo(router);
    }

    private void addShares(Router router, Console console) {
        ShareRepository shares = new ShareRepository(tables, audit);
        SubjectCheck subjects = new SubjectCheck(linkFinder, campaigns, labels, shortUrls);
        new ShareRoutes(new ShareService(shares, subjects, clock), settings.apiUrl()).addTo(router);
        new SharedReportRoutes(
                        new ShareGate(shares, stops, rates, new Suspects(settings.addressKey()), clock),
                        new SharedReportService(reports, rateService, brands, links, campaigns, campaignViews, clock),
                        console.sharedPage(),
                        clock)
                .addTo(router);
    }

    private void addDomains(Router router) {
        DomainInstructions instructions = new DomainInstructions(
                settings.routingEndpoint().orElse(null), settings.dnsResolver().isPresent());
        DomainRegistry registry = new DomainRegistry(domains, instructions, audit, clock);
        DomainLinks domainLinks = new DomainLinks(links, campaigns, jobs);
        new DomainRoutes(new DomainService(
                        registry, domains, domainLinks, brands, destinations, shortUrls, settings.sharedHosts()))
                .addTo(router);
    }

    private void addWebhooks(Router router) {
        DeliveryRepository deliveries = new DeliveryRepository(tables);
        WebhookService service = new WebhookService(
                new WebhookRepository(tables, deliveries, audit),
                new OutboxRepository(tables),
                campaigns,
                new ReceiverPolicy(settings.isLocal()),
                clickFeed,
                clock);
        new WebhookRoutes(service).addTo(router);
        new DeliveryRoutes(new DeliveryService(deliveries, backend.queues(), clock), service).addTo(router);
    }

    private void addAbuse(Router router) {
        BlockRepository blocks = new BlockRepository(tables);
        RestrictionEditor restrictions = new RestrictionEditor(links, linkViews, campaigns, campaignViews, clock);
        BlockService blockService = new BlockService(
                blocks, restrictions, new StopListEditor(tables), stops, audit, backend.queues(), clock);
        HostIndexRepository hosts = new HostIndexRepository(tables);
        HoldFinder holds = new HoldFinder(blocks, stops);
        TargetNames names = new TargetNames(campaigns, brands, shortUrls);
        BrandSearch brandSearch = new BrandSearch(tables);
        BlockTargets targets = new BlockTargets(linkFinder, campaigns, brands, brandSearch);
        BlockReach reach = new BlockReach(hosts, brandSearch, links, linkViews, campaigns, campaignViews, jobs);
        ReviewRepository reviews = new ReviewRepository(tables, audit);
        ReviewSubjects subjects = new ReviewSubjects(reviews, holds, links, linkViews, campaigns, campaignViews);
        ReviewViews views = new ReviewViews(linkViews, names, new EarlierDestinations(audit));

        new BlockRoutes(new OperatorBlockService(
                        blockService, blocks, targets, reach, subjects, names, rescreening, clock))
                .addTo(router);
        new AbuseReportRoutes(new AbuseReportService(
                        subjects, linkFinder, linkViews, rates, new Suspects(settings.addressKey()), clock))
                .addTo(router);
        new AppealRoutes(
                        new AppealService(reviews, subjects, holds, names, linkViews, campaigns, campaignViews, clock),
                        linkFinder)
                .addTo(router);
        new ReviewRoutes(
                        new ReviewService(reviews, subjects, views, names, links, clock),
                        new DecisionService(subjects, views, blockService, reach, names, clock),
                        linkFinder)
                .addTo(router);
        new ScreeningRoutes(
                        new HostUseService(hosts, links, linkViews, campaigns, campaignViews, jobs, names),
                        new BrandCampaignService(brands, campaigns, campaignViews),
                        new FeedService(feeds, backend.secrets(), backend.queues()))
                .addTo(router);
    }
}
