package waypost.housekeeping.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsServer;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.kit.SelfSigned;
import waypost.management.webhook.ReceiverPolicy;

/** Connecting to a checked address must not cost the check of the certificate against the URL's name. */
class WebhookClientTlsTest {
    private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");
    private static final String TRUST_STORE = "javax.net.ssl.trustStore";

    private final WebhookClient client = new WebhookClient(
            new CheckedResolver(new ReceiverPolicy(true), _ -> new InetAddress[] {LOOPBACK}), WebhookClient.TIMEOUT);

    @Test
    void needsATrustedCertificateForTheUrlsName(@TempDir Path folder) throws Exception {
        SelfSigned certificate = SelfSigned.of("dns:hooks.invalid", folder);
        HttpsServer server = certificate.serve(exchange -> {
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        String port = ":" + server.getAddress().getPort();
        try {
            assertThat(client.post("https://hooks.invalid" + port, Map.of(), "{}")
                            .error())
                    .startsWith("TLS failed");

            System.setProperty(TRUST_STORE, certificate.keyStore().toString());
            System.setProperty(TRUST_STORE + "Password", SelfSigned.PASSWORD);
            assertThat(client.post("https://hooks.invalid" + port, Map.of(), "{}")
                            .status())
                    .isEqualTo(204);
            assertThat(client.post("https://other.invalid" + port, Map.of(), "{}")
                            .error())
                    .startsWith("TLS failed");
        } finally {
            System.clearProperty(TRUST_STORE);
            System.clearProperty(TRUST_STORE + "Password");
            server.stop(0);
        }
    }
}
