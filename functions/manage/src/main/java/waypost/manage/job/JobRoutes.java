package waypost.manage.job;

import waypost.management.access.Access;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.job.FileExpiry;
import waypost.management.job.JobControl;
import waypost.management.job.JobView;
import waypost.management.office.Office;

/** The routes that every job has, whether it is a campaign's, an import or an export. */
public final class JobRoutes {
    private JobRoutes() {}

    public static void addTo(Router router, Office office) {
        JobService desk = new JobService(office);
        JobControl control = new JobControl(office.home());
        FileExpiry expiry = new FileExpiry(office.home());
        router.add(
                Operation.get("/v1/jobs/{id}", "getJob", "Show a job's progress and result", Access.VIEWER)
                        .gives(200, JobView.class),
                call -> desk.reply(call, desk.require(call)));
        router.add(
                action("start", "Start a job whose file is uploaded"),
                call -> desk.reply(
                        call,
                        control.start(desk.require(call).id(), call.caller().keyId())));
        router.add(
                action("cancel", "Cancel the rows that a job has not begun"),
                call -> desk.reply(
                        call,
                        control.cancel(desk.require(call).id(), call.caller().keyId())));
        router.add(
                action("resume", "Resume a job that is stuck"),
                call -> desk.reply(call, control.resume(desk.require(call).id())));
        router.add(
                Operation.delete(
                        "/v1/jobs/{id}/files",
                        "deleteJobFiles",
                        "Delete a job's upload and result; its links stay",
                        Access.EDITOR),
                call -> {
                    expiry.deleteOnRequest(
                            desk.require(call).id(), call.caller().keyId());
                    return call.done();
                });
        new CampaignJobRoutes(office, desk).addTo(router);
        new ImportExportRoutes(office, desk).addTo(router);
    }

    private static Operation action(String verb, String summary) {
        return Operation.post("/v1/jobs/{id}/" + verb, verb + "Job", summary, Access.EDITOR)
                .gives(200, JobView.class);
    }
}
