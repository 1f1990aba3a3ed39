package waypost.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import waypost.system.support.Regions;
import waypost.system.support.simulation.FailoverSimulation;

public class FailoverTest {
    public static final List<String> REGIONS = List.of(Regions.HOME, Regions.FIRST, Regions.SECOND);

    @ParameterizedTest
    @FieldSource("REGIONS")
    void losingARegionCostsNoRedirect(String region) {
        for (FailoverSimulation.Outage outage : FailoverSimulation.Outage.values()) {
            FailoverSimulation.Losses losses = new FailoverSimulation(true).lose(region, outage);

            assertThat(losses.failed()).as("taps lost to %s", outage).isZero();
            assertThat(losses.secondTries()).isPositive();
            assertThat(losses.lastSecondTry()).as("DNS has taken over").isLessThan(Duration.ofMinutes(2));
        }
    }

    @Test
    void dnsAloneWouldLoseTaps() {
        assertThat(new FailoverSimulation(false)
                        .lose(Regions.HOME, FailoverSimulation.Outage.NETWORK)
                        .failed())
                .isPositive();
    }
}
