package waypost.system.contract.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.system.support.ApiClient;
import waypost.system.support.release.ReleasedSystem;

/** The release stored each webhook's whole address in the audit log. */
class ReleasedAuditTest {
    @Test
    void onlyAnAdminReadsTheAddressesThatTheReleaseStored(@TempDir Path folder) throws IOException {
        try (ReleasedSystem system = new ReleasedSystem(folder)) {
            ApiClient admin = system.as("shop");
            String key =
                    admin.post("/v1/keys", Map.of("role", "editor")).expect(201).text("apiKey");
            ApiClient editor = system.anonymous().with("authorization", "Bearer " + key);

            assertThat(admin.get("/v1/audit?limit=1000").body()).contains("hooks.shop.example");
            assertThat(editor.get("/v1/audit?limit=1000").body())
                    .contains("webhook.created")
                    .doesNotContain("hooks.shop.example");
        }
    }
}
