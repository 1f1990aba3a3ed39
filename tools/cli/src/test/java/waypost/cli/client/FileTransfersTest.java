package waypost.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.kit.Loopback;

class FileTransfersTest {
    @Test
    void aDownloadThatStallsStartsAgain(@TempDir Path folder) throws IOException {
        byte[] content = "id,short_url\n".getBytes(UTF_8);
        AtomicBoolean first = new AtomicBoolean(true);
        HttpServer store = Loopback.httpServer();
        store.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, content.length);
            if (first.getAndSet(false)) {
                // The exchange stays open, so the rest is awaited for ever.
                exchange.getResponseBody().write(content, 0, 2);
                exchange.getResponseBody().flush();
            } else {
                exchange.getResponseBody().write(content);
                exchange.close();
            }
        });
        store.start();
        List<String> notes = new ArrayList<>();
        Path file = folder.resolve("links.csv");
        try {
            new FileTransfers(new Retries(notes::add, _ -> {}), Duration.ofMillis(300))
                    .download(Loopback.url(store) + "/", file, (_, _) -> {});
        } finally {
            store.stop(0);
        }

        assertThat(file).hasBinaryContent(content);
        assertThat(notes.getFirst()).contains("it took too long", "Trying again");
    }
}
