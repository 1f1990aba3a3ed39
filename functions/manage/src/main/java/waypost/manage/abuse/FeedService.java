package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.storage.Queues;
import waypost.core.storage.Secrets;
import waypost.core.storage.Task;
import waypost.management.url.FeedRepository;
import waypost.management.url.FeedSettings;
import waypost.management.url.FeedStatus;
import waypost.management.url.Screening;

/** Shows the operator how the screening feeds stand, and has them refreshed. */
public final class FeedService {
    public record Feeds(
            List<FeedStatus> items,
            boolean webRisk,

            @JsonPropertyDescription("What is wrong with the feeds secret") @Nullable
            String settingsError) {}

    private final FeedRepository feeds;
    private final Secrets secrets;
    private final Queues queues;

    public FeedService(FeedRepository feeds, Secrets secrets, Queues queues) {
        this.feeds = feeds;
        this.secrets = secrets;
        this.queues = queues;
    }

    void refreshSoon() {
        Task.of(Screening.REFRESH_TASK).sendTo(queues);
    }

    Feeds status() {
        List<FeedStatus> statuses = feeds.statuses();
        try {
            return new Feeds(statuses, FeedSettings.read(secrets).webRisk() != null, null);
        } catch (Problem mistyped) {
            return new Feeds(statuses, false, mistyped.detail());
        }
    }
}
