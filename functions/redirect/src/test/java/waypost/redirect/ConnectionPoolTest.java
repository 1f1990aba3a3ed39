package waypost.redirect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLHandshakeException;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import waypost.core.backend.Settings;
import waypost.core.storage.Key;
import waypost.core.storage.StorageException;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.kit.SelfSigned;
import waypost.lambda.DynamoTables;

/** The real SDK, over TLS, against a table that holds nothing. */
class ConnectionPoolTest {
    private static final Key ANY = TableName.LINKS.key("any");

    private static SelfSigned certificate;

    private final List<Integer> callers = new CopyOnWriteArrayList<>();
    private volatile int callsToDrop;
    private volatile boolean chunkedAndLast;
    private HttpsServer server;
    private ConnectionPool connections;
    private Tables tables;

    @BeforeAll
    static void sign(@TempDir Path folder) throws Exception {
        certificate = SelfSigned.of("ip:127.0.0.1", folder);
    }

    @BeforeEach
    void serve() throws IOException {
        server = certificate.serve(this::answer);
        connections = new ConnectionPool(
                Apache5HttpClient.builder().tlsSocketStrategy(new DefaultClientTlsStrategy(certificate.context())));
        tables = tables(connections, "127.0.0.1");
    }

    @AfterEach
    void stop() {
        connections.close();
        server.stop(0);
    }

    @Test
    void keepsOneConnection() {
        read();
        read();
        read();

        assertThat(callers).hasSize(3).containsOnly(callers.getFirst());
    }

    @Test
    void connectsAgainAfterEachSnapshot() {
        read();
        connections.disconnect();
        read();
        connections.disconnect();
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
        try (ConnectionPool wary = new ConnectionPool(Apache5HttpClient.builder())) {
            assertThatThrownBy(() -> tables(wary, "127.0.0.1").get(ANY))
                    .cause()
                    .hasCauseInstanceOf(SSLHandshakeException.class);
        }
        assertThatThrownBy(() -> tables(connections, "localhost").get(ANY))
                .cause()
                .cause()
                .isInstanceOf(SSLHandshakeException.class)
                .hasMessageContaining("localhost");
        assertThat(callers).isEmpty();
    }

    private void read() {
        assertThat(tables.get(ANY)).isEmpty();
    }

    private Tables tables(ConnectionPool through, String host) {
        return DynamoTables.through(
                through,
                new Settings(Map.of(
                        "AWS_REGION", "us-east-1",
                        "AWS_ACCESS_KEY_ID", "none",
                        "AWS_SECRET_ACCESS_KEY", "none",
                        "AWS_ENDPOINT_URL",
                                "https://" + host + ":" + server.getAddress().getPort(),
                        "LINKS_TABLE", "links")),
                Clock.systemUTC());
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
