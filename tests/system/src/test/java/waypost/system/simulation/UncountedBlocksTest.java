package waypost.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Item;
import waypost.core.storage.Page;
import waypost.core.storage.Query;
import waypost.core.storage.StorageException;
import waypost.core.storage.Tables;
import waypost.kit.ForwardingTables;
import waypost.kit.MemoryBackend;
import waypost.system.support.simulation.SimulatedPlatform;

class UncountedBlocksTest {
    private boolean throttled;

    private final SimulatedPlatform platform = new SimulatedPlatform(new MemoryBackend() {
        @Override
        public Tables tables() {
            return new ForwardingTables(tables) {
                @Override
                public Page<Item> query(Query query) {
                    if (throttled) {
                        throw new StorageException("throttled");
                    }
                    return super.query(query);
                }
            };
        }
    });

    @Test
    void aCountThatIsThrottledIsOnlyAWarning() {
        SimulatedPlatform.User operator = platform.operator();
        Map<String, String> request = Map.of("scope", "host", "target", "bad.example", "reason", "Spam");

        throttled = true;
        JsonNode preview = operator.send("POST", "/v1/admin/blocks?dryRun=true", request);
        assertThat(preview.findValuesAsText("code")).containsExactly("stops_links", "not_counted");
        assertThat(preview.has("links")).isFalse();

        String id =
                operator.send("POST", "/v1/admin/blocks", request).path("id").asText();
        assertThat(operator.send("POST", "/v1/admin/blocks/" + id + "/lift").findValuesAsText("code"))
                .containsExactly("not_counted");

        throttled = false;
        assertThat(operator.send("GET", "/v1/admin/blocks").path("items")).isEmpty();
    }
}
