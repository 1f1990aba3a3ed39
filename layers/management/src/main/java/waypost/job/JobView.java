package waypost.job;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A job as the API and webhooks give it. */
public record JobView(
        String id,
        Type type,
        Status.State state,

        @JsonPropertyDescription("What a running job is doing") @Nullable
        Stage stage,

        @Nullable String campaignId,
        boolean dryRun,

        @JsonPropertyDescription("0 until the input has been read")
        long rows,

        @JsonPropertyDescription("Rows that are settled, for a progress bar")
        long processed,

        long created,
        @JsonPropertyDescription("Rows with an error") long failed,

        @JsonPropertyDescription("The first 20 row errors; the result has them all")
        List<Tally.RowError> errors,

        @JsonPropertyDescription("Why the state is failed") Status.@Nullable Failure problem,
        boolean resumable,

        @JsonPropertyDescription("How the upload was understood") @Nullable
        String readAs,

        @Nullable Integer linkLength,
        @Nullable SmsEstimate sms,

        @JsonPropertyDescription("Takes a PUT of the file for an hour, without the API key") @Nullable
        String uploadUrl,

        @JsonPropertyDescription("Gives the result for an hour, without the API key") @Nullable
        String resultUrl,

        Instant createdAt,
        @Nullable Instant finishedAt,
        @Nullable Instant filesDeletedAt) {
    public enum Type {
        CAMPAIGN,
        IMPORT,
        LINKS,
        CLICKS,
        TAPPED,
        UNTAPPED
    }

    public enum Stage {
        READING,
        WORKING,
        CANCELLING,
        FINISHING
    }

    public static JobView of(Job job, Instant now, @Nullable String uploadUrl, @Nullable String resultUrl) {
        Status status = job.status();
        Optional<Plan> plan = Optional.ofNullable(job.plan());
        Optional<Plan.Layout> layout = plan.map(Plan::layout);
        Optional<Status.Failure> failure = status.failureAt(now);
        return new JobView(
                job.id(),
                typeOf(job.order()),
                status.stateAt(now),
                status.isUnderWay() ? stageOf(job) : null,
                job.order().campaignId(),
                job.order() instanceof Order.FromFile file && file.dryRun(),
                // An export of links leaves out those that turn out to be deleted.
                job.allChunksDone() ? job.tally().rows() : plan.map(Plan::rows).orElse(0L),
                job.tally().rows(),
                job.tally().created(),
                job.tally().failed(),
                job.tally().errors(),
                failure.orElse(null),
                failure.isPresent() && status.isUnderWay(),
                layout.map(Plan.Layout::readAs).orElse(null),
                layout.map(Plan.Layout::linkLength).orElse(null),
                layout.map(Plan.Layout::sms).orElse(null),
                uploadUrl,
                resultUrl,
                job.createdAt(),
                job.isFinished() ? status.since() : null,
                job.files().deletedAt());
    }

    static Type typeOf(Order order) {
        return switch (order) {
            case Order.Recipients _ -> Type.CAMPAIGN;
            case Order.Import _ -> Type.IMPORT;
            case Order.LinkExport _ -> Type.LINKS;
            case Order.ClickExport _ -> Type.CLICKS;
            case Order.TapExport taps -> taps.tapped() ? Type.TAPPED : Type.UNTAPPED;
        };
    }

    private static Stage stageOf(Job job) {
        if (job.plan() == null) {
            return Stage.READING;
        } else if (job.allChunksDone()) {
            return Stage.FINISHING;
        }
        return job.status().cancelled() ? Stage.CANCELLING : Stage.WORKING;
    }
}
