package waypost.manage;

import waypost.clicks.count.CountReader;
import waypost.clicks.count.SealedDays;
import waypost.clicks.log.ClickFeed;
import waypost.clicks.log.ClickLog;
import waypost.clicks.log.FeedIndex;
import waypost.clicks.round.BlobStore;
import waypost.clicks.round.BrandRounds;
import waypost.clicks.warehouse.AnswerRepository;
import waypost.core.backend.Backend;
import waypost.core.stop.StopListReader;
import waypost.core.storage.RecentReads;
import waypost.manage.brand.BrandSearch;
import waypost.manage.brand.BrandService;
import waypost.manage.campaign.CampaignExceptions;
import waypost.manage.campaign.CampaignService;
import waypost.manage.campaign.ExistingLinks;
import waypost.manage.link.CursorCipher;
import waypost.manage.link.LinkFinder;
import waypost.manage.report.GroupLister;
import waypost.manage.report.QueryAllowance;
import waypost.manage.report.QuickRates;
import waypost.manage.report.RateService;
import waypost.manage.report.ReportService;
import waypost.manage.report.TopLinkService;
import waypost.manage.report.WarehouseAsker;
import waypost.manage.report.WarehouseClicks;
import waypost.manage.search.LabelService;
import waypost.management.abuse.Rescreening;
import waypost.management.access.ApiKeyRepository;
import waypost.management.access.Callers;
import waypost.management.access.MemberRepository;
import waypost.management.brand.RateLimiter;
import waypost.management.brand.WriteLimiter;
import waypost.management.domain.DomainRepository;
import waypost.management.domain.VerifiedDomains;
import waypost.management.job.JobLinks;
import waypost.management.job.Manifests;
import waypost.management.job.RecipientLister;
import waypost.management.job.RepositoryWiring;
import waypost.management.link.LabelIndex;
import waypost.management.search.LinkSelector;
import waypost.management.url.DestinationPolicy;
import waypost.management.url.FeedRepository;
import waypost.management.url.Screening;
import waypost.management.url.WebRisk;

/** Builds the manage function's objects that several nouns share. */
public final class SharedWiring extends RepositoryWiring {
    final JobLinks jobLinks;
    final DomainRepository domains;
    final VerifiedDomains verifiedDomains;
    final ApiKeyRepository keys;
    final MemberRepository members;
    final Callers callers;
    final RateLimiter rates;
    final WriteLimiter writes;
    final FeedRepository feeds;
    final Rescreening rescreening;
    final DestinationPolicy destinations;
    final CountReader counts;
    final ClickFeed clickFeed;
    public final ReportService reports;
    final QuickRates quickRates;
    final RateService rateService;
    final LinkFinder linkFinder;
    final LinkSelector linkSelector;
    final LabelService labels;
    final CursorCipher cursors;
    final WarehouseAsker warehouse;
    final BrandService brandService;
    final CampaignService campaignService;

    public SharedWiring(Backend backend) {
        super(backend);
        jobLinks = new JobLinks(jobs, new Manifests(backend.objects()), links);
        linkSelector = new LinkSelector(links, new LabelIndex(tables), jobLinks, campaigns, linkViews);
        labels = new LabelService(new LabelIndex(tables), links, linkSelector, campaigns);
        cursors = new CursorCipher(tables);
        domains = new DomainRepository(tables);
        verifiedDomains = new VerifiedDomains(domains, shortUrls);
        keys = new ApiKeyRepository(tables);
        members = new MemberRepository(tables);
        callers = new Callers(keys, members);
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
        quickRates = new QuickRates(campaigns, new RecipientLister(jobs, links), counts, answers, clock);
        rateService = new RateService(campaigns, quickRates, reports, warehouse);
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
}
