package waypost.bulk;

import java.time.Clock;
import waypost.bulk.edit.EditChunks;
import waypost.bulk.edit.EditProcessor;
import waypost.bulk.edit.FileEditProcessor;
import waypost.bulk.edit.FolderOfCampaigns;
import waypost.bulk.edit.LinkEdits;
import waypost.bulk.export.ClickExport;
import waypost.bulk.export.ClickQueries;
import waypost.bulk.export.CoveredLinks;
import waypost.bulk.export.LinkExport;
import waypost.bulk.export.RecipientLists;
import waypost.bulk.export.RowQueries;
import waypost.bulk.export.TapExport;
import waypost.bulk.importing.ImportProcessor;
import waypost.bulk.importing.ImportedLinks;
import waypost.bulk.recipient.KnownKeys;
import waypost.bulk.recipient.PersonalLinks;
import waypost.bulk.recipient.RecipientProcessor;
import waypost.bulk.reminder.ReminderProcessor;
import waypost.bulk.step.AskerCheck;
import waypost.bulk.step.ChunkStep;
import waypost.bulk.step.FinishStep;
import waypost.bulk.step.ReadStep;
import waypost.bulk.step.RepairStep;
import waypost.bulk.step.RowProcessor;
import waypost.bulk.upload.CodeClaims;
import waypost.bulk.upload.HostLookups;
import waypost.bulk.upload.UploadService;
import waypost.clicks.cap.RunningTotals;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.SealedDays;
import waypost.core.backend.Backend;
import waypost.core.backend.LinksBudget;
import waypost.core.stop.StopListReader;
import waypost.core.storage.PacedTables;
import waypost.core.storage.RecentReads;
import waypost.core.storage.Tables;
import waypost.management.abuse.Rescreening;
import waypost.management.access.ApiKeyRepository;
import waypost.management.access.Callers;
import waypost.management.access.MemberRepository;
import waypost.management.brand.BrandRepository;
import waypost.management.brand.LinkQuota;
import waypost.management.brand.RateLimiter;
import waypost.management.campaign.CampaignRepository;
import waypost.management.domain.DomainRepository;
import waypost.management.domain.VerifiedDomains;
import waypost.management.job.JobAccess;
import waypost.management.job.JobControl;
import waypost.management.job.JobFiles;
import waypost.management.job.JobLinks;
import waypost.management.job.JobMessages;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.job.LateFiles;
import waypost.management.job.Manifests;
import waypost.management.job.RepositoryWiring;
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

/** Builds the bulk function's objects. */
final class BulkWiring {
    private BulkWiring() {}

    static JobWorker worker(Backend backend, Tuning tuning) {
        PacedTables.Share share = LinksBudget.ofJobs(backend.settings());
        RepositoryWiring parts = new RepositoryWiring(backend, backend.pacedTables(share));
        Tables tables = parts.tables;
        Clock clock = parts.clock;
        ShortUrls shortUrls = parts.shortUrls;
        BrandRepository brands = parts.brands;
        LinkViews linkViews = parts.linkViews;
        LinkRepository links = parts.links;
        CampaignRepository campaigns = parts.campaigns;
        JobRepository jobs = parts.jobs;
        JobFiles files = new JobFiles(backend.objects());
        JobMessages messages = new JobMessages(jobs, backend.queues());
        Manifests manifests = new Manifests(backend.objects());
        LinkQuota quota = new LinkQuota(tables, clock);
        RateLimiter rates = new RateLimiter(tables, clock);
        WebRisk webRisk = new WebRisk(tables, rates, backend.metrics(), clock);
        Screening screening =
                new Screening(new FeedRepository(tables, backend.objects()), webRisk, backend.secrets(), clock);
        Rescreening rescreening = new Rescreening(screening, backend.queues());
        RecentReads sites = new RecentReads(tables, clock, StopListReader.BACK_OFFICE_LIFETIME);
        DestinationPolicy destinations = new DestinationPolicy(shortUrls, sites, parts.stops, screening);
        UploadService uploads = new UploadService(
                files,
                brands,
                destinations,
                new HostLookups(tables, screening, backend.pace(HostLookups.VERDICT_WRITES_PER_SECOND)));
        CodeClaims claims = new CodeClaims(tables, manifests, clock, backend.sleeper(), tuning.firstPause());
        VerifiedDomains domains = new VerifiedDomains(new DomainRepository(tables), shortUrls);
        ClickQueries queries = new ClickQueries(backend.warehouse());

        PersonalLinks personalLinks =
                new PersonalLinks(claims, campaigns, links, rescreening, files, shortUrls, tuning.codes());
        RowQueries rowQueries = new RowQueries(backend.warehouse());
        RecipientLists lists = new RecipientLists(jobs, rowQueries, tuning.pageChunks());
        RowProcessor recipients = new RecipientProcessor(
                uploads, jobs, personalLinks, new KnownKeys(jobs, files, manifests, tuning.codes()));
        RowProcessor reminder = new ReminderProcessor(
                lists, rowQueries, personalLinks, campaigns, jobs, files, links, brands, destinations);
        RowProcessor imports = new ImportProcessor(
                uploads, new ImportedLinks(claims, links, brands, rescreening), domains, rates, shortUrls);
        CoveredLinks covered = new CoveredLinks(tables, links, linkViews, campaigns, brands);
        RowProcessor linkExport = new LinkExport(links, linkViews, covered, campaigns, jobs, manifests);
        RowProcessor clickExport = new ClickExport(queries, covered);
        RowProcessor tapExport = new TapExport(lists, files, rowQueries, campaigns);
        RunningTotals totals =
                new RunningTotals(CountReader.over(tables, backend.objects()), new SealedDays(tables), tables, clock);
        LinkEdits linkEdits = new LinkEdits(
                links,
                linkViews,
                new LinkEditor(new LinkSettingsCheck(destinations), totals::totalFromHistory, clock),
                new EditNotices(tables, clock),
                parts.audit,
                backend.pace(share.indexWrites()));
        MemberRepository members = new MemberRepository(tables);
        AskerCheck askers = new AskerCheck(
                new Callers(new ApiKeyRepository(tables), members),
                members,
                new JobAccess(campaigns),
                new JobControl(jobs, files, messages, clock),
                clock);
        EditChunks editChunks =
                new EditChunks(linkEdits, new FolderOfCampaigns(campaigns), links, linkViews, brands, askers, clock);
        LinkSelector selector = new LinkSelector(
                links, new LabelIndex(tables), new JobLinks(jobs, manifests, links), campaigns, linkViews);
        LinkNames names = new LinkNames(links, campaigns, new DomainRepository(tables), shortUrls);
        RowProcessor edit = new EditProcessor(
                editChunks, selector, names, links, linkViews, campaigns, brands, jobs, files, shortUrls);
        RowProcessor fileEdit = new FileEditProcessor(uploads, editChunks, shortUrls);

        return new JobWorker(
                jobs,
                spec -> switch (spec) {
                    case JobSpec.Recipients _ -> recipients;
                    case JobSpec.Reminder _ -> reminder;
                    case JobSpec.Import _ -> imports;
                    case JobSpec.LinkExport _ -> linkExport;
                    case JobSpec.ClickExport _ -> clickExport;
                    case JobSpec.TapExport _ -> tapExport;
                    case JobSpec.Edit _ -> edit;
                    case JobSpec.FileEdit _ -> fileEdit;
                },
                askers,
                new ReadStep(jobs, files, messages, brands, quota, clock, tuning.chunkRows()),
                new ChunkStep(jobs, files, messages, backend.metrics(), clock),
                new FinishStep(jobs, files, messages, brands, quota, rescreening, clock),
                new RepairStep(manifests, links),
                new LateFiles(jobs, files),
                backend.queues(),
                backend.metrics(),
                clock);
    }
}
