package waypost.core.stop;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * What stops a link or campaign, or puts a notice before it, apart from its expiry and the stop list.
 *
 * @param clicksAtCap the count when the link was found to have reached its click cap
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record Restrictions(
        @JsonProperty("deactivated") boolean deactivated,
        @JsonProperty("deleted") boolean deleted,
        @JsonProperty("block") @Nullable Hold block,
        @JsonProperty("suspicion") @Nullable Hold suspicion,
        @JsonProperty("clicksAtCap") long clicksAtCap) {
    public static final Restrictions NONE = new Restrictions(false, false, null, null, 0);

    /** Whether its owner or the operator has stopped it. */
    public boolean isStopped() {
        return deactivated || deleted || block != null;
    }

    public Restrictions withDeactivated(boolean value) {
        return new Restrictions(value, deleted, block, suspicion, clicksAtCap);
    }

    public Restrictions asDeleted() {
        return new Restrictions(deactivated, true, block, suspicion, clicksAtCap);
    }

    public Restrictions withBlock(@Nullable Hold value) {
        return new Restrictions(deactivated, deleted, value, suspicion, clicksAtCap);
    }

    public Restrictions withSuspicion(@Nullable Hold value) {
        return new Restrictions(deactivated, deleted, block, value, clicksAtCap);
    }

    public Restrictions withClicksAtCap(long value) {
        return new Restrictions(deactivated, deleted, block, suspicion, value);
    }
}
