package waypost.system.contract.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.core.storage.Warehouse;
import waypost.system.support.release.ReleasedSystem;
import waypost.system.support.standin.Receiver;

/** The release's manifests lack imported links' tags and deactivation. The build runs this on both homes. */
class ReleasedImportsTest {
    private static final String IMPORTED = """
            SELECT link_id, file_row, state, tags FROM links
            WHERE job_id = 'job_uamB5yYQlHxSn4hb' ORDER BY link_id""";

    @Test
    void theScheduleAloneBringsTheirStatesAndTagsToSql(@TempDir Path folder) throws IOException {
        try (Receiver receiver = new Receiver();
                ReleasedSystem system = new ReleasedSystem(folder)) {
            assertThat(imported(system)).contains("[old.shop.example/off, 4, active, null]");
            assertThat(system.as("shop")
                            .get("/v1/links/off/history?domain=old.shop.example")
                            .text("items/0/after/state"))
                    .isEqualTo("deactivated");

            system.startWorkers(receiver);
            system.run("snapshot-links");

            assertThat(imported(system))
                    .containsExactly(
                            "[old.shop.example/edited, 5, active, null]",
                            "[old.shop.example/off, 4, deactivated, null]",
                            "[old.shop.example/plain, 2, active, null]",
                            "[old.shop.example/tagged, 3, active, [spring, print]]");
        }
    }

    private static List<String> imported(ReleasedSystem system) {
        try (Warehouse.Rows rows = system.query(IMPORTED)) {
            return rows.stream().map(Object::toString).toList();
        }
    }
}
