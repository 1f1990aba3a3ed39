package waypost.housekeeping;

import java.net.InetAddress;
import java.util.Optional;
import waypost.core.backend.Backend;
import waypost.housekeeping.capacity.Forecast;
import waypost.housekeeping.capacity.StreamSizer;
import waypost.housekeeping.close.BotRules;
import waypost.housekeeping.close.CloseParts;
import waypost.housekeeping.domain.DnsVerifier;
import waypost.housekeeping.domain.DomainMonitor;
import waypost.housekeeping.domain.TenantSteps;
import waypost.housekeeping.domain.TxtRecords;
import waypost.housekeeping.edge.EdgeCheck;
import waypost.housekeeping.task.TaskRouter;
import waypost.housekeeping.webhook.CheckedResolver;
import waypost.housekeeping.webhook.Receivers;
import waypost.housekeeping.webhook.WebhookClient;
import waypost.management.domain.DomainInstructions;
import waypost.management.domain.DomainRegistry;
import waypost.management.domain.DomainRepository;
import waypost.management.job.FileExpiry;
import waypost.management.job.JobControl;
import waypost.management.job.JobFiles;
import waypost.management.job.JobMessages;
import waypost.management.job.LateFiles;
import waypost.management.job.RepositoryWiring;
import waypost.management.webhook.ReceiverPolicy;

/** Builds the housekeeping function's router, which says what runs each type of task. */
public final class HousekeepingWiring {
    private final RepositoryWiring parts;
    private final Receivers receivers;

    public HousekeepingWiring(Backend backend) {
        this(
                backend,
                new WebhookClient(
                        new CheckedResolver(
                                new ReceiverPolicy(backend.settings().isLocal()), InetAddress::getAllByName),
                        Receivers.TIMEOUT));
    }

    public HousekeepingWiring(Backend backend, Receivers receivers) {
        this.parts = new RepositoryWiring(backend);
        this.receivers = receivers;
    }

    public TaskRouter tasks(BotRules botRules) {
        return tasks(botRules, CloseParts.WORK_PER_PART);
    }

    public TaskRouter tasks(BotRules botRules, int workPerPartOfClose) {
        DomainRepository domains = new DomainRepository(parts.tables);
        DomainInstructions instructions = new DomainInstructions(
                parts.settings.routingEndpoint().orElse(null),
                parts.settings.dnsResolver().isPresent());
        DomainRegistry registry = new DomainRegistry(domains, instructions, parts.audit, parts.clock);
        SnapshotWiring snapshots = new SnapshotWiring(parts);

        TaskRouter tasks = new TaskRouter(parts.backend.queues(), parts.clock);
        new ScreeningWiring(parts).addTo(tasks, domains, registry);
        new CloseWiring(parts).addTo(tasks, botRules, workPerPartOfClose);
        snapshots.addTo(tasks);
        new QuestionWiring(parts).addTo(tasks, snapshots);
        new WebhookWiring(parts).addTo(tasks, receivers);
        addFileExpiry(tasks);
        addEdgeCheck(tasks);
        addDomains(tasks, domains, registry);
        addStreamSizing(tasks);
        return tasks;
    }

    private void addFileExpiry(TaskRouter tasks) {
        JobFiles files = new JobFiles(parts.backend.objects());
        JobControl control =
                new JobControl(parts.jobs, files, new JobMessages(parts.jobs, parts.backend.queues()), parts.clock);
        FileExpiry expiry =
                new FileExpiry(parts.jobs, files, control, parts.campaigns, parts.backend.queues(), parts.clock);
        tasks.addLoop(FileExpiry.TASK, FileExpiry.Request.class, expiry::step);
        tasks.add(LateFiles.TASK, LateFiles.Upload.class, new LateFiles(parts.jobs, files)::afterUpload);
    }

    private void addEdgeCheck(TaskRouter tasks) {
        Optional<EdgeCheck> check = parts.settings
                .edgeCheckUrl()
                .map(url -> new EdgeCheck(url, EdgeCheck.TIMEOUT, parts.backend.metrics()));
        tasks.add(EdgeCheck.TASK, () -> check.ifPresent(EdgeCheck::run));
    }

    private void addDomains(TaskRouter tasks, DomainRepository domains, DomainRegistry registry) {
        Optional<DnsVerifier> verifier = parts.settings
                .dnsResolver()
                .map(resolver -> new DnsVerifier(registry, domains, TxtRecords.of(resolver)));
        Optional<TenantSteps> steps = parts.backend.tenants().map(tenants -> new TenantSteps(tenants, parts.clock));
        tasks.add(
                DomainMonitor.TASK,
                new DomainMonitor(domains, verifier, steps, parts.backend.metrics(), parts.clock)::advanceAll);
    }

    private void addStreamSizing(TaskRouter tasks) {
        Optional<StreamSizer> sizer = parts.backend
                .shards()
                .map(shards -> new StreamSizer(
                        shards,
                        parts.settings.shardBounds(),
                        new Forecast(parts.campaigns, parts.jobs),
                        parts.tables,
                        parts.backend.metrics(),
                        parts.clock));
        tasks.add(StreamSizer.TASK, () -> sizer.ifPresent(StreamSizer::size));
    }
}
