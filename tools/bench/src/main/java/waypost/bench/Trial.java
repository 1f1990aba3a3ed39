package waypost.bench;

import java.nio.file.Path;
import java.time.Duration;

/**
 * The conditions of one run of a benchmark.
 *
 * @param scale 1 for the full size; 0.01 is enough to see that a benchmark works
 * @param folder empty, and deleted after the run
 * @param project the root of the checkout
 */
public record Trial(double scale, Path folder, Path project) {
    /** A count at this scale, and at least 1. */
    public int scaled(int fullSize) {
        return (int) Math.max(1, Math.round(fullSize * scale));
    }

    /**
     * A length of time at this scale, in whole seconds and at least 3, which a new server needs for its first answers.
     */
    public Duration scaled(Duration fullLength) {
        return Duration.ofSeconds(Math.max(3, scaled((int) fullLength.toSeconds())));
    }
}
