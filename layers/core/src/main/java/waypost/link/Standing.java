package waypost.link;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * What has happened to a link or campaign, apart from edits to its terms.
 *
 * @param clicksAtCap the count when the link was found to have reached its click cap
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record Standing(
        boolean deactivated,
        boolean deleted,
        @Nullable Hold block,
        @Nullable Hold suspicion,
        long clicksAtCap) {
    public static final Standing GOOD = new Standing(false, false, null, null, 0);

    public Standing withDeactivated(boolean value) {
        return new Standing(value, deleted, block, suspicion, clicksAtCap);
    }

    public Standing asDeleted() {
        return new Standing(deactivated, true, block, suspicion, clicksAtCap);
    }

    public Standing withBlock(@Nullable Hold value) {
        return new Standing(deactivated, deleted, value, suspicion, clicksAtCap);
    }

    public Standing withSuspicion(@Nullable Hold value) {
        return new Standing(deactivated, deleted, block, value, clicksAtCap);
    }

    public Standing withClicksAtCap(long value) {
        return new Standing(deactivated, deleted, block, suspicion, value);
    }
}
