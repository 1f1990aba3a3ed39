package waypost.clicks.count;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Stored;

/**
 * A count row as reports see it: a subject's figures over a quarter hour or a whole UTC day.
 *
 * @param recurrence only on a final row
 */
public record Slice(
        @JsonProperty("day") LocalDate day,
        @JsonProperty("tally") ClickCounts counts,
        @JsonProperty("recurrence") @Nullable Recurrence recurrence)
        implements Stored {}
