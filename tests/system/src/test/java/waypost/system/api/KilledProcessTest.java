package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.embedded.folder.DataFolder;
import waypost.embedded.sqlite.SqliteClickStream;
import waypost.kit.child.ServeProcess;
import waypost.system.support.ApiClient;
import waypost.system.support.Await;
import waypost.system.support.Waypost;

/** The {@code crashes} benchmark does this at 50 moments under load. */
@Tag("heavy")
@Tag("embedded")
class KilledProcessTest {
    @Test
    void linksAndLoggedClicksSurviveAKillAndAreCountedOnce(@TempDir Path data) throws IOException {
        List<String> codes = new ArrayList<>();
        String apiKey;
        try (ServeProcess server = new ServeProcess(data)) {
            apiKey = server.apiKey();
            codes.add(create(server));
            tap(server, codes.getFirst(), 5);
            Await.until(() -> clicks(server, codes.getFirst()), clicks -> clicks == 5);

            tap(server, codes.getFirst(), 20);
            Await.until(() -> loggedLines(data), lines -> lines == 25);
            IntStream.range(0, 20).forEach(_ -> codes.add(create(server)));
            server.kill();
        }

        try (ServeProcess server = new ServeProcess(data)) {
            assertThat(server.apiKey()).isEqualTo(apiKey);
            codes.forEach(code -> tap(server, code, 1));
            // The stream is in order, so once the last tap shows, any earlier one that would be repeated has been.
            Await.until(() -> clicks(server, codes.getLast()), clicks -> clicks == 1);
            assertThat(Await.until(() -> clicks(server, codes.getFirst()), clicks -> clicks >= 26))
                    .isEqualTo(26);
        }
    }

    private static String create(ServeProcess server) {
        return server.call("POST", "/v1/links", Map.of("destination", "https://example.com/"))
                .path("code")
                .asText();
    }

    private static void tap(ServeProcess server, String code, int times) {
        ApiClient viewer = new ApiClient(server.url(), Map.of("user-agent", Waypost.ANDROID));
        IntStream.range(0, times).forEach(_ -> viewer.get("/" + code).expect(302));
    }

    private static long clicks(ServeProcess server, String code) {
        return server.call("GET", "/v1/links/" + code + "/stats", null)
                .path("clicks")
                .asLong();
    }

    private static int loggedLines(Path data) {
        try (SqliteClickStream stream =
                new SqliteClickStream(new DataFolder(data).database("clicks"), Clock.systemUTC())) {
            return stream.read(stream.shards().getFirst(), null, 100).size();
        }
    }
}
