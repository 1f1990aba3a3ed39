package waypost.manage.job;

import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import waypost.core.campaign.Campaign;
import waypost.core.http.Problem;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.management.access.Actor;
import waypost.management.access.Role;
import waypost.management.api.Warning;
import waypost.management.job.FileExpiry;
import waypost.management.job.Job;
import waypost.management.job.JobControl;
import waypost.management.job.JobFiles;
import waypost.management.job.JobList;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.job.JobStatus;
import waypost.management.job.JobView;
import waypost.management.job.SampleRow;

/** Makes, starts, cancels and shows a brand's jobs. */
public final class JobService {
    private final JobSpecCheck specs;
    private final JobRepository jobs;
    private final JobControl control;
    private final JobFiles files;
    private final FileExpiry expiry;
    private final JobOutlook outlook;
    private final Clock clock;

    public JobService(
            JobSpecCheck specs,
            JobRepository jobs,
            JobControl control,
            JobFiles files,
            FileExpiry expiry,
            JobOutlook outlook,
            Clock clock) {
        this.specs = specs;
        this.jobs = jobs;
        this.control = control;
        this.files = files;
        this.expiry = expiry;
        this.outlook = outlook;
        this.clock = clock;
    }

    JobView createForCampaign(Actor actor, Campaign campaign, JobRequest request, Supplier<String> id) {
        return create(actor, specs.ofRecipients(campaign, request), id);
    }

    JobView createImport(Actor actor, ImportRequest request, Supplier<String> id) {
        return create(actor, specs.ofImport(actor.brand(), request), id);
    }

    JobView createExport(Actor actor, ExportRequest request, Supplier<String> id) {
        return create(actor, specs.ofExport(actor.brand(), request), id);
    }

    JobView get(Actor actor, String id) {
        return view(actor, require(actor, id));
    }

    /** One of the brand's jobs, if it is in a list. */
    Optional<JobView> find(Actor actor, JobList list, String id) {
        return jobs.find(actor.brand(), id)
                .filter(job -> JobList.holding(job).equals(list))
                .map(job -> view(actor, job));
    }

    Page<JobView> list(Actor actor, JobList list, PageRequest page) {
        Function<Job, List<Warning>> warnings = outlook.warnings();
        return jobs.newestFirst(list, page).map(job -> view(actor, job, warnings.apply(job), List.of()));
    }

    JobView start(Actor actor, String id) {
        return view(actor, control.start(require(actor, id).id(), actor.keyId()));
    }

    JobView cancel(Actor actor, String id) {
        return view(actor, control.cancel(require(actor, id).id(), actor.keyId()));
    }

    JobView resume(Actor actor, String id) {
        return view(actor, control.resume(require(actor, id).id()));
    }

    void deleteFiles(Actor actor, String id) {
        expiry.deleteOnRequest(require(actor, id).id(), actor.keyId());
    }

    private JobView create(Actor actor, JobSpec spec, Supplier<String> id) {
        return view(actor, control.create(id.get(), actor.brand().id(), actor.keyId(), spec));
    }

    private Job require(Actor actor, String id) {
        return jobs.find(actor.brand(), id).orElseThrow(() -> Problem.notFound("job"));
    }

    private JobView view(Actor actor, Job job) {
        return view(
                actor,
                job,
                outlook.warnings().apply(job),
                actor.role() == Role.VIEWER ? List.of() : files.readSample(job));
    }

    /** A viewer's key gets no upload address, which replaces the file, and no result address, which shows recipients' data. */
    private JobView view(Actor actor, Job job, List<Warning> warnings, List<SampleRow> sample) {
        boolean trusted = actor.role() != Role.VIEWER;
        boolean waiting = job.status().phase() == JobStatus.Phase.WAITING;
        return JobView.of(
                job,
                clock.instant(),
                trusted && waiting ? files.uploadUrl(job).toString() : null,
                trusted && job.hasResult() ? files.resultUrl(job).toString() : null,
                warnings,
                sample);
    }
}
