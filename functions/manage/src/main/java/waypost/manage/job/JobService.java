package waypost.manage.job;

import java.nio.charset.Charset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.storage.Query;
import waypost.management.access.Caller;
import waypost.management.access.Role;
import waypost.management.api.Call;
import waypost.management.api.Checks;
import waypost.management.brand.Brand;
import waypost.management.job.Job;
import waypost.management.job.JobControl;
import waypost.management.job.JobFiles;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.job.JobStatus;
import waypost.management.job.JobView;
import waypost.management.office.Office;

/** Makes, finds and shows the caller's jobs. */
final class JobService {
    private static final int MAX_NAME_LENGTH = 60;

    private final Office office;
    private final JobRepository jobs;
    private final JobFiles files;
    private final JobControl control;

    JobService(Office office) {
        this.office = office;
        this.jobs = new JobRepository(office.home());
        this.files = new JobFiles(office.home().objects());
        this.control = new JobControl(office.home());
    }

    static @Nullable String encoding(@Nullable String name) {
        try {
            return name == null ? null : Charset.forName(name).name();
        } catch (IllegalArgumentException unknown) {
            throw Problem.invalid("encoding", "use the name of an encoding, such as windows-1251 or Shift_JIS");
        }
    }

    static @Nullable String sheet(@Nullable String name) {
        return Checks.optionalText("sheet", name, MAX_NAME_LENGTH);
    }

    Optional<Job> find(Brand brand, String id) {
        return jobs.find(id).filter(job -> job.brandId().equals(brand.id()));
    }

    Job require(Call call) {
        return find(call.brand(), call.path("id")).orElseThrow(() -> Problem.notFound("job"));
    }

    Reply create(Call call, JobSpec spec) {
        return reply(
                call,
                control.create(
                        call.newId("job"), call.brand().id(), call.caller().keyId(), spec));
    }

    Reply reply(Call call, Job job) {
        return call.reply(view(call, job));
    }

    Reply list(Call call, Query list) {
        return call.reply(
                office.tables().query(call.page(list.reversed())).map(item -> view(call, item.read(Job.class))));
    }

    /** A viewer's key gets neither address: one replaces the file, and the other shows recipients' own data. */
    private JobView view(Call call, Job job) {
        boolean trusted = call.caller() instanceof Caller.Member member && member.role() != Role.VIEWER;
        boolean waiting = job.status().phase() == JobStatus.Phase.WAITING;
        return JobView.of(
                job,
                office.clock().instant(),
                trusted && waiting ? files.uploadUrl(job).toString() : null,
                trusted && job.hasResult() ? files.resultUrl(job).toString() : null);
    }
}
