package waypost.management.job;

import waypost.core.storage.Index;
import waypost.core.storage.Query;
import waypost.core.storage.TableName;

/** A campaign's jobs, or a brand's imports, exports or edits. Each job is in exactly one such list. */
public record JobList(String partition) {
    public static JobList ofCampaign(String campaignId) {
        return new JobList("jobs#" + campaignId);
    }

    public static JobList imports(String brandId) {
        return new JobList("imports#" + brandId);
    }

    public static JobList exports(String brandId) {
        return new JobList("exports#" + brandId);
    }

    public static JobList edits(String brandId) {
        return new JobList("edits#" + brandId);
    }

    public static JobList holding(Job job) {
        return switch (job.spec()) {
            case JobSpec.ForCampaign recipients -> ofCampaign(recipients.campaignId());
            case JobSpec.Import _ -> imports(job.brandId());
            case JobSpec.Editing _ -> edits(job.brandId());
            default -> exports(job.brandId());
        };
    }

    Query query() {
        return Query.of(TableName.CONTROL, Index.BY_OWNER, partition);
    }
}
