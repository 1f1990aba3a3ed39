package waypost.system.simulation;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.system.support.simulation.ReportSimulation;
import waypost.system.support.simulation.WarehouseBackend;

/** {@code TrinoTest} runs the same on both engines. */
class ReportSimulationTest {
    @Tag("slow")
    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2})
    void randomQuestionsEqualTheModel(long seed, @TempDir Path folder) throws IOException {
        try (WarehouseBackend backend = new WarehouseBackend(folder)) {
            new ReportSimulation(backend, seed).runAndCheck(12);
        }
    }
}
