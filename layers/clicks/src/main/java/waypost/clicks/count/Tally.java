package waypost.clicks.count;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.clicks.log.Click;

/**
 * One subject's clicks in a batch. They are added up a few at a time, while the processor's cache still has them. A batch may
 * have thousands of links with one click each, whose figures take no memory until they are asked for.
 */
final class Tally {
    private static final int CLICKS_AT_ONCE = 32;

    private final Subject subject;
    private final List<Click> waiting = new ArrayList<>(1);
    private @Nullable ClickCounts counts;

    Tally(Subject subject) {
        this.subject = subject;
    }

    void add(Click click) {
        waiting.add(click);
        if (waiting.size() == CLICKS_AT_ONCE) {
            counts = sum();
            waiting.clear();
        }
    }

    /** The figures of all its clicks. It adds those that wait, so it is asked only once after the last click. */
    ClickCounts sum() {
        ClickCounts sum = counts == null ? ClickCounts.empty() : counts;
        sum.add(subject, waiting);
        return sum;
    }
}
