package waypost.housekeeping.webhooks;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.webhook.Guard;

/** Connecting to a checked address must not cost the check of the certificate against the URL's name. */
class SenderTlsTest {
    private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");
    private static final String TRUST_STORE = "javax.net.ssl.trustStore";
    private static final String PASSWORD = "for-tests";

    private final Sender sender =
            new Sender(new GuardedResolver(new Guard(true), _ -> new InetAddress[] {LOOPBACK}), Sender.TIMEOUT);

    @Test
    void needsATrustedCertificateForTheUrlsName(@TempDir Path folder) throws Exception {
        Path keys = folder.resolve("keys.p12");
        HttpsServer server = serve(keys);
        String port = ":" + server.getAddress().getPort();
        try {
            assertThat(sender.post("https://hooks.invalid" + port, Map.of(), "{}")
                            .error())
                    .startsWith("TLS failed");

            System.setProperty(TRUST_STORE, keys.toString());
            System.setProperty(TRUST_STORE + "Password", PASSWORD);
            assertThat(sender.post("https://hooks.invalid" + port, Map.of(), "{}")
                            .status())
                    .isEqualTo(204);
            assertThat(sender.post("https://other.invalid" + port, Map.of(), "{}")
                            .error())
                    .startsWith("TLS failed");
        } finally {
            System.clearProperty(TRUST_STORE);
            System.clearProperty(TRUST_STORE + "Password");
            server.stop(0);
        }
    }

    private static HttpsServer serve(Path keys) throws Exception {
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=hooks.invalid",
                        "-ext",
                        "san=dns:hooks.invalid",
                        "-keystore",
                        keys.toString(),
                        "-storepass",
                        PASSWORD)
                .start();
        assertThat(keytool.waitFor()).isZero();
        KeyManagerFactory keyManagers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keyManagers.init(KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keyManagers.getKeyManagers(), null, null);

        HttpsServer server = HttpsServer.create(new InetSocketAddress(LOOPBACK, 0), 0, "/", exchange -> {
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.start();
        return server;
    }
}
