package waypost.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import waypost.system.support.simulation.StopTrial;

@Tag("slow")
class StopDeadlineTest {
    private static final Duration DEADLINE = Duration.ofSeconds(20);

    @ParameterizedTest
    @EnumSource
    void takesHoldWithinTwentySeconds(StopTrial.Change change) {
        assertThat(delays(change, 10).getLast()).as("the caches were warm").isGreaterThan(Duration.ofSeconds(5));
    }

    @Tag("heavy")
    @ParameterizedTest
    @EnumSource
    void takesHoldWithinTwentySecondsInAThousandTrials(StopTrial.Change change) {
        List<Duration> delays = delays(change, 1_000);

        System.out.printf(
                Locale.ROOT,
                "%s, 1,000 trials: p99 %.1f s, worst %.1f s%n",
                change,
                delays.get(989).toMillis() / 1e3,
                delays.getLast().toMillis() / 1e3);
        assertThat(delays.getLast())
                .as("some trial added lag, read and cache together")
                .isGreaterThan(Duration.ofSeconds(15));
    }

    /** The delay of each trial, in rising order. */
    private static List<Duration> delays(StopTrial.Change change, int trials) {
        List<Duration> delays = new ArrayList<>();
        for (int seed = 1; seed <= trials; seed++) {
            delays.add(new StopTrial(seed).run(change));
            assertThat(delays.getLast()).as("seed %d", seed).isLessThanOrEqualTo(DEADLINE);
        }
        return delays.stream().sorted().toList();
    }
}
