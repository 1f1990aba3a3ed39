package waypost.manage.abuse;

import org.jspecify.annotations.Nullable;
import waypost.core.stop.Hold;
import waypost.management.abuse.Block;
import waypost.management.abuse.BlockTarget;

/**
 * A block or a notice that is in force, and what it was put on.
 *
 * @param block none for a notice
 */
record ActiveHold(Hold hold, BlockTarget target, @Nullable Block block) {
    boolean isBlock() {
        return block != null;
    }

    String id() {
        return hold.id();
    }
}
