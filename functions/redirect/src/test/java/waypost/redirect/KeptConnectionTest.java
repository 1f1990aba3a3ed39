package waypost.redirect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import waypost.core.backend.Settings;
import waypost.core.storage.StorageException;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.kit.MemoryBackend;
import waypost.kit.SelfSigned;
import waypost.lambda.DynamoTables;

/** The real SDK, over TLS, against a table that holds nothing. */
class KeptConnectionTest {
    private static SelfSigned certificate;

    private final MemoryBackend backend = new MemoryBackend();
    private final List<Integer> callers = new CopyOnWriteArrayList<>();
    private volatile int callsToDrop;
    private volatile boolean chunkedAndLast;
    private HttpsServer server;
    private KeptConnection connection;
    private Tables tables;

    @BeforeAll
    static void sign(@TempDir Path folder) throws Exception {
        certificate = SelfSigned.of("ip:127.0.0.1", folder);
    }

    @BeforeEach
    void serve() throws IOException {
        server = certificate.serve(this::answer);
        connection = new KeptConnection(certificate.context().getSocketFactory(), backend.clock);
        tables = DynamoTables.through(
                connection,
                new Settings(Map.of(
                        "AWS_REGION", "us-east-1",
                        "AWS_ACCESS_KEY_ID", "none",
                        "AWS_SECRET_ACCESS_KEY", "none",
                        "AWS_ENDPOINT_URL", address("127.0.0.1").toString(),
                        "LINKS_TABLE", "links")),
                backend.clock);
    }

    @AfterEach
    void stop() {
        connection.close();
        server.stop(0);
    }

    @Test
    void keepsOneConnectionThroughAPause() {
        read();
        read();
        backend.clock.advance(Duration.ofSeconds(30));
        read();

        assertThat(callers).hasSize(3).containsOnly(callers.getFirst());
    }

    @Test
    void connectsAgainAfterALongSilenceOrASnapshot() {
        read();
        backend.clock.advance(Duration.ofMinutes(1));
        read();
        connection.close();
        read();

        assertThat(callers).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    void readsAChunkedAnswerAndRespectsItsGoodbye() {
        chunkedAndLast = true;
        read();
        read();

        assertThat(callers).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void aDroppedCallIsMadeAgainOnANewConnection() {
        callsToDrop = 1;
        read();

        assertThat(callers).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void givesUpAfterThreeTries() {
        callsToDrop = 10;

        assertThatThrownBy(this::read).isInstanceOf(StorageException.class);
        assertThat(callers).hasSize(3);
    }

    @Test
    void needsATrustedCertificateForTheHostsName() {
        KeptConnection wary = new KeptConnection((SSLSocketFactory) SSLSocketFactory.getDefault(), backend.clock);

        assertThatThrownBy(() -> wary.exchange(post("127.0.0.1"), new byte[0]))
                .isInstanceOf(SSLHandshakeException.class);
        assertThatThrownBy(() -> connection.exchange(post("localhost"), new byte[0]))
                .isInstanceOf(SSLHandshakeException.class)
                .hasMessageContaining("localhost");
        assertThat(callers).isEmpty();
    }

    private void read() {
        assertThat(tables.get(TableName.LINKS.key("any"))).isEmpty();
    }

    private URI address(String host) {
        return URI.create("https://" + host + ":" + server.getAddress().getPort());
    }

    private SdkHttpRequest post(String host) {
        return SdkHttpRequest.builder()
                .uri(address(host))
                .method(SdkHttpMethod.POST)
                .putHeader("content-length", "0")
                .build();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            assertThat(new String(exchange.getRequestBody().readAllBytes(), UTF_8))
                    .contains("\"any\"");
            callers.add(exchange.getRemoteAddress().getPort());
            if (callers.size() <= callsToDrop) {
                throw new IOException("dropped");
            }
            if (chunkedAndLast) {
                exchange.getResponseHeaders().add("connection", "close");
            }
            exchange.sendResponseHeaders(200, chunkedAndLast ? 0 : 2);
            exchange.getResponseBody().write("{}".getBytes(UTF_8));
        }
    }
}
