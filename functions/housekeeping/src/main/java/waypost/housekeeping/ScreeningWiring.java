package waypost.housekeeping;

import waypost.core.backend.LinksBudget;
import waypost.core.backend.Metrics;
import waypost.core.link.HostIndex;
import waypost.core.storage.Queues;
import waypost.housekeeping.screening.ApiAddressPublisher;
import waypost.housekeeping.screening.BlockNotifier;
import waypost.housekeeping.screening.CampaignScan;
import waypost.housekeeping.screening.DomainRedirects;
import waypost.housekeeping.screening.FeedRefresh;
import waypost.housekeeping.screening.JobScan;
import waypost.housekeeping.screening.LinkScan;
import waypost.housekeeping.screening.ListingSweep;
import waypost.housekeeping.screening.Sweeper;
import waypost.housekeeping.screening.Takedowns;
import waypost.housekeeping.screening.WebRiskRecheck;
import waypost.housekeeping.task.TaskRouter;
import waypost.management.abuse.Block;
import waypost.management.abuse.BlockRepository;
import waypost.management.abuse.BlockService;
import waypost.management.abuse.HostIndexRepository;
import waypost.management.abuse.Rescreening;
import waypost.management.abuse.RestrictionEditor;
import waypost.management.abuse.StopListEditor;
import waypost.management.brand.RateLimiter;
import waypost.management.domain.DomainRegistry;
import waypost.management.domain.DomainRepository;
import waypost.management.job.Manifests;
import waypost.management.job.RepositoryWiring;
import waypost.management.url.FeedRepository;
import waypost.management.url.Screening;
import waypost.management.url.WebRisk;

/** Builds the tasks that refresh the threat feeds, search for what they list, and announce blocks. */
final class ScreeningWiring {
    private final RepositoryWiring parts;

    ScreeningWiring(RepositoryWiring parts) {
        this.parts = parts;
    }

    void addTo(TaskRouter tasks, DomainRepository domains, DomainRegistry registry) {
        Metrics metrics = parts.backend.metrics();
        Queues queues = parts.backend.queues();
        FeedRepository feeds = new FeedRepository(parts.tables, parts.backend.objects());
        WebRisk webRisk = new WebRisk(parts.tables, new RateLimiter(parts.tables, parts.clock), metrics, parts.clock);
        Screening screening = new Screening(feeds, webRisk, parts.backend.secrets(), parts.clock);
        RepositoryWiring paced = parts.paced(LinksBudget.ofScreening(parts.settings));
        HostIndexRepository hosts = new HostIndexRepository(paced.tables);
        BlockService blockService = new BlockService(
                new BlockRepository(parts.tables),
                new RestrictionEditor(paced.links, paced.linkViews, paced.campaigns, paced.campaignViews, parts.clock),
                new StopListEditor(paced.tables),
                parts.stops,
                paced.audit,
                queues,
                parts.clock);

        Takedowns takedowns = new Takedowns(screening, blockService, parts.stops, metrics, parts.clock);
        BlockNotifier notifier = new BlockNotifier(
                blockService, hosts, paced.links, paced.linkViews, paced.campaigns, paced.campaignViews, parts.stops);
        LinkScan linkScan = new LinkScan(takedowns, paced.links, paced.linkViews, queues);
        JobScan jobScan = new JobScan(
                takedowns,
                linkScan,
                notifier,
                parts.jobs,
                new Manifests(parts.backend.objects()),
                paced.campaigns,
                queues);
        CampaignScan campaignScan =
                new CampaignScan(takedowns, jobScan, linkScan, paced.campaigns, parts.jobs, paced.links, queues);
        Sweeper sweeper = new Sweeper(takedowns, hosts, linkScan, campaignScan, jobScan, queues);
        FeedRefresh refresh = new FeedRefresh(feeds, parts.backend.secrets(), queues, metrics, parts.clock);
        WebRiskRecheck recheck = new WebRiskRecheck(
                parts.backend.secrets(),
                webRisk,
                hosts,
                paced.links,
                paced.linkViews,
                paced.campaigns,
                paced.campaignViews,
                queues,
                parts.clock);

        tasks.addLoop(
                Screening.REFRESH_TASK,
                WebRiskRecheck.Checkpoint.class,
                from -> from.startedAt() == null ? refresh.run().flatMap(recheck::start) : recheck.step(from));
        // Locally redirect has the address as a setting, and its port may differ at the next start.
        tasks.add(
                ApiAddressPublisher.TASK,
                new ApiAddressPublisher(parts.tables, parts.settings.apiUrl().filter(_ -> !parts.settings.isLocal()))
                        ::run);
        tasks.addLoop(ListingSweep.TASK, ListingSweep.class, sweeper::step);
        tasks.addLoop(CampaignScan.TASK, CampaignScan.Checkpoint.class, campaignScan::step);
        tasks.add(JobScan.TASK, JobScan.Range.class, jobScan::run);
        tasks.add(LinkScan.TASK, LinkScan.Batch.class, linkScan::run);
        tasks.add(Rescreening.TASK, HostIndex.Source.class, sweeper::rescreen);
        tasks.add(Rescreening.ENTRY_TASK, Block.class, sweeper::sweepAfterLifting);
        tasks.addLoop(
                DomainRedirects.TASK,
                DomainRedirects.Checkpoint.class,
                new DomainRedirects(domains, registry, screening)::step);
        tasks.addLoop(Block.ANNOUNCE_TASK, BlockNotifier.Checkpoint.class, notifier::step);
    }
}
