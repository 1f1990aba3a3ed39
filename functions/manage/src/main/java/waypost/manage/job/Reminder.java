package waypost.manage.job;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.management.api.Warning;
import waypost.management.campaign.CampaignView;
import waypost.management.job.JobView;

/** A new reminder. */
public record Reminder(
        CampaignView campaign,

        @JsonPropertyDescription("Its result lists the people to remind, each with a new link. A dry run has none")
        @Nullable
        JobView job,

        List<Warning> warnings) {}
