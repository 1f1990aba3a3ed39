package waypost.manage.job;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.management.access.Access;
import waypost.management.api.Call;
import waypost.management.api.Checks;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.job.Job;
import waypost.management.job.JobSpec;
import waypost.management.job.JobView;
import waypost.management.job.RecipientSearch;
import waypost.management.office.Office;

/** A campaign's files, and the recipients in them. */
final class CampaignJobRoutes {
    private static final int MAX_MESSAGE_LENGTH = 2000;
    private static final int MAX_VALUE_LENGTH = 1000;
    /** A row can be 64 KB, and an answer is at most 6 MB. */
    private static final int MAX_RECIPIENTS = 10;

    public record JobRequest(
            @JsonPropertyDescription("Report every error and make no link") @Nullable
            Boolean dryRun,

            @JsonPropertyDescription("An SMS text to measure, with {link} and any {column} in it") @Nullable
            String message,

            @JsonPropertyDescription("Only for text that is not UTF-8, UTF-16 or Windows-1252") @Nullable
            String encoding,

            @JsonPropertyDescription("Only for a workbook with rows on several sheets") @Nullable
            String sheet) {}

    private final Office office;
    private final JobService desk;
    private final RecipientSearch search;

    CampaignJobRoutes(Office office, JobService desk) {
        this.office = office;
        this.desk = desk;
        this.search = new RecipientSearch(office.tables(), office.home().objects());
    }

    void addTo(Router router) {
        router.add(
                Operation.post(
                                "/v1/campaigns/{id}/jobs",
                                "createJob",
                                "Create a job for one file of recipients",
                                Access.EDITOR)
                        .takes(JobRequest.class)
                        .idempotent()
                        .gives(201, JobView.class),
                this::create);
        router.add(
                Operation.get(
                                "/v1/campaigns/{id}/jobs",
                                "listJobs",
                                "List a campaign's jobs, newest first",
                                Access.VIEWER)
                        .lists(JobView.class),
                call -> desk.list(
                        call, Job.ofCampaign(office.campaigns().require(call).id())));
        router.add(
                Operation.get(
                                "/v1/campaigns/{id}/recipients",
                                "findRecipients",
                                "Look up a recipient's link",
                                Access.EDITOR)
                        .query("q", "The whole of any cell of the row, such as a phone number, or the short link")
                        .lists(RecipientSearch.Recipient.class),
                this::find);
    }

    private Reply create(Call call) {
        Campaign campaign = office.campaigns().require(call);
        JobRequest request = call.body(JobRequest.class);
        Instant expiry = campaign.settings().expiresAt();
        if (campaign.restrictions().block() != null) {
            throw Problem.conflict(
                    "campaign_blocked",
                    "The campaign is blocked: "
                            + campaign.restrictions().block().reason());
        } else if (expiry != null && !expiry.isAfter(office.clock().instant())) {
            throw Problem.conflict(
                    "campaign_expired",
                    "The campaign has expired, so its links would not work. Change its expiresAt first.");
        } else if (request.message() != null && request.message().length() > MAX_MESSAGE_LENGTH) {
            throw Problem.invalid("message", "use at most " + MAX_MESSAGE_LENGTH + " characters");
        }
        return desk.create(
                call,
                new JobSpec.Recipients(
                        campaign.id(),
                        Objects.equals(request.dryRun(), true),
                        request.message(),
                        JobService.encoding(request.encoding()),
                        JobService.sheet(request.sheet())));
    }

    private Reply find(Call call) {
        Campaign campaign = office.campaigns().require(call);
        String value = Checks.text("q", call.query("q").orElse(""), MAX_VALUE_LENGTH);
        return call.reply(search.find(
                campaign.id(),
                value,
                Math.min(call.limit(), MAX_RECIPIENTS),
                call.query("cursor").orElse(null)));
    }
}
