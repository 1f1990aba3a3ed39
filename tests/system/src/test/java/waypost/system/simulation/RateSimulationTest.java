package waypost.system.simulation;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.system.support.simulation.RateSimulation;
import waypost.system.support.simulation.WarehouseBackend;

/** {@code TrinoTest} runs the same with 100,000 recipients, on both engines. */
class RateSimulationTest {
    @Tag("slow")
    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2})
    void ratesAndRemindersEqualTheModel(long seed, @TempDir Path folder) throws IOException {
        try (WarehouseBackend backend = new WarehouseBackend(folder)) {
            new RateSimulation(backend, seed, 1500).runAndCheck();
        }
    }
}
