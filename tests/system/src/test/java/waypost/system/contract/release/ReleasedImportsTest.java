package waypost.system.contract.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.core.storage.Warehouse;
import waypost.system.support.Answer;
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
            assertAddressesAndHistory(system);
        }
    }

    private static void assertAddressesAndHistory(ReleasedSystem system) {
        try (Warehouse.Rows rows = system.query("""
                SELECT code, replace(domain, '~', ''), short_url, earlier_clicks FROM links
                WHERE brand_id IN (SELECT brand_id FROM links WHERE link_id = 'old.shop.example/off')""")) {
            assertThat(rows.stream().toList()).hasSizeGreaterThan(10).allSatisfy(row -> {
                String domain = row.get(1).isEmpty() ? "" : "?domain=" + row.get(1);
                Answer link = system.as("shop")
                        .get("/v1/links/" + row.getFirst() + domain)
                        .expect(200);
                assertThat(row.subList(2, 4))
                        .containsExactly(
                                link.text("shortUrl"),
                                link.field("earlierClicks").asText(null));
            });
        }
        try (Warehouse.Rows rows = system.query("""
                SELECT link_id, action, state FROM link_history
                WHERE link_id IN ('old.shop.example/edited', 'old.shop.example/off') ORDER BY link_id, version""")) {
            assertThat(rows.stream().map(Object::toString))
                    .containsExactly(
                            "[old.shop.example/edited, link.created, active]",
                            "[old.shop.example/edited, link.edited, active]",
                            "[old.shop.example/off, link.created, deactivated]");
        }
    }

    private static List<String> imported(ReleasedSystem system) {
        try (Warehouse.Rows rows = system.query(IMPORTED)) {
            return rows.stream().map(Object::toString).toList();
        }
    }
}
