package waypost.housekeeping;

import waypost.core.backend.LinksBudget;
import waypost.housekeeping.repair.AddressRepair;
import waypost.housekeeping.repair.LabelBackfill;
import waypost.housekeeping.repair.ManifestRepair;
import waypost.housekeeping.snapshot.SnapshotRun;
import waypost.housekeeping.snapshot.Snapshots;
import waypost.housekeeping.task.TaskRouter;
import waypost.management.job.JobLinks;
import waypost.management.job.JobMessages;
import waypost.management.job.Manifests;
import waypost.management.job.RepositoryWiring;
import waypost.management.link.LinkRepository;

/** Builds the tasks of the warehouse's snapshots, and the repairs that run on their schedule. */
public final class SnapshotWiring {
    private final RepositoryWiring parts;

    public SnapshotWiring(RepositoryWiring parts) {
        this.parts = parts;
    }

    void addTo(TaskRouter tasks) {
        Snapshots snapshots = snapshots(Snapshots.LINKS_PER_FILE);
        ManifestRepair manifests = manifestRepair(ManifestRepair.WORK_PER_RUN);
        AddressRepair addresses = addressRepair(AddressRepair.WORK_PER_RUN);
        LabelBackfill labels = labelBackfill();
        tasks.addLoop(LabelBackfill.TASK, LabelBackfill.Run.class, labels::step);
        tasks.add(Snapshots.TASK, () -> {
            labels.tick();
            snapshots.tick();
            manifests.advance();
            addresses.advance();
        });
        tasks.addLoop(SnapshotRun.TASK, SnapshotRun.class, snapshots::step);
        tasks.add(Snapshots.LinkFile.TASK, Snapshots.LinkFile.class, file -> snapshots.ask(file.brandId()));
    }

    public Snapshots snapshots(int linksPerFile) {
        RepositoryWiring paced = parts.paced(LinksBudget.ofSnapshots(parts.settings));
        return new Snapshots(
                parts.brands,
                paced.linkViews,
                paced.campaignViews,
                parts.shortUrls,
                parts.audit,
                paced.tables,
                parts.backend.objects(),
                parts.backend.queues(),
                parts.clock,
                parts.backend.sleeper(),
                linksPerFile);
    }

    public ManifestRepair manifestRepair(int workPerRun) {
        JobMessages messages = new JobMessages(parts.jobs, parts.backend.queues());
        return new ManifestRepair(parts.brands, parts.jobs, messages, parts.tables, parts.clock, workPerRun);
    }

    /** It seldom changes a link, and then takes what one worker of screening may. */
    public AddressRepair addressRepair(int workPerRun) {
        RepositoryWiring paced = parts.paced(LinksBudget.ofScreening(parts.settings));
        return new AddressRepair(
                parts.brands, parts.audit, paced.links, paced.linkViews, parts.tables, parts.clock, workPerRun);
    }

    /** One loop runs at a time, and takes what one worker of jobs may. */
    private LabelBackfill labelBackfill() {
        LinkRepository links = parts.paced(LinksBudget.ofJobs(parts.settings)).links;
        JobLinks jobLinks = new JobLinks(parts.jobs, new Manifests(parts.backend.objects()), links);
        return new LabelBackfill(parts.brands, links, jobLinks, parts.tables, parts.backend.queues(), parts.clock);
    }
}
