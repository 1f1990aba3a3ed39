package waypost.housekeeping.snapshot;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Stored;
import waypost.core.storage.Tokens;

/**
 * The checkpoint of one run over a brand.
 *
 * @param from the time from which links and changes are copied; none in a first run, which copies all
 * @param renews whether the run begins a renewal
 * @param cursor where the stage goes on
 * @param steps how many the stage has taken
 */
public record SnapshotRun(
        @JsonProperty("brandId") String brandId,
        @JsonProperty("id") String id,
        @JsonProperty("startedAt") Instant startedAt,
        @JsonProperty("from") @Nullable Instant from,
        @JsonProperty("renews") boolean renews,
        @JsonProperty("stage") Stage stage,
        @JsonProperty("cursor") @Nullable String cursor,
        @JsonProperty("steps") int steps)
        implements Stored {
    public static final String TASK = "snapshot-brand";

    /** In their order. */
    public enum Stage {
        @JsonProperty("start")
        START,
        @JsonProperty("changes")
        CHANGES,
        @JsonProperty("new-links")
        NEW_LINKS,
        @JsonProperty("history")
        HISTORY,
        @JsonProperty("campaigns")
        CAMPAIGNS,
        @JsonProperty("renewal")
        RENEWAL
    }

    static SnapshotRun of(String brandId, Instant now) {
        return new SnapshotRun(brandId, Tokens.random(16), now, null, false, Stage.START, null, 0);
    }

    SnapshotRun starting(Instant now, @Nullable Instant missingFrom) {
        return new SnapshotRun(brandId, id, now, missingFrom, renews, stage, cursor, steps);
    }

    SnapshotRun renewingIf(boolean needed) {
        return new SnapshotRun(brandId, id, startedAt, from, renews || needed, stage, cursor, steps);
    }

    SnapshotRun in(Stage next) {
        return new SnapshotRun(brandId, id, startedAt, from, renews, next, null, 0);
    }

    SnapshotRun at(@Nullable String next) {
        return new SnapshotRun(brandId, id, startedAt, from, renews, stage, next, steps + 1);
    }
}
