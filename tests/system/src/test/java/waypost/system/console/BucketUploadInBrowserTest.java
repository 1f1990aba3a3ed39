package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.kit.Loopback;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

/** On AWS an upload goes to another origin. A stand-in with the files bucket's CORS rule plays that part here. */
@Tag("heavy")
class BucketUploadInBrowserTest {
    private static final String EXPORT = "Short URL,Long URL\nhttps://old.example/moved-in,https://shop.example/\n";

    private final List<String> uploads = new CopyOnWriteArrayList<>();

    @Test
    void aFileGoesToTheOriginThatTheSettingNames() throws IOException {
        HttpServer bucket = Loopback.httpServer();
        String origin = Loopback.url(bucket);
        bucket.start();
        try (Waypost waypost = Waypost.fresh(Waypost.OPTIONS.with("FILES_ORIGIN", origin), Instant.now());
                Tab tab = Tab.signedIn(waypost, waypost.newBrand().key())) {
            bucket.createContext("/", exchange -> store(exchange, waypost));
            tab.open("Import & export").rewriteAnswers("/v1/imports", waypost.url() + "/_files/", origin + "/");

            assertThat(tab.upload("old.csv", EXPORT).figure("Ready")).hasText("1");
            assertThat(uploads).containsExactly(EXPORT);
        } finally {
            bucket.stop(0);
        }
    }

    private void store(HttpExchange exchange, Waypost waypost) throws IOException {
        try (exchange) {
            if (exchange.getRequestMethod().equals("PUT")) {
                String file = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                uploads.add(file);
                waypost.anonymous()
                        .put("/_files" + exchange.getRequestURI(), file)
                        .expect(200);
            }
            exchange.getResponseHeaders().add("access-control-allow-origin", "*");
            exchange.getResponseHeaders().add("access-control-allow-methods", "GET, PUT");
            exchange.getResponseHeaders().add("access-control-allow-headers", "*");
            exchange.sendResponseHeaders(200, -1);
        }
    }
}
