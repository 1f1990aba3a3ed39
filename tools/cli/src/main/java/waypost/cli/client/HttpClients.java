package waypost.cli.client;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodySubscribers;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;

/** The HTTP clients, each made when it is first needed. They follow no redirect, so a key goes nowhere else. */
final class HttpClients {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Map<Boolean, HttpClient> CLIENTS = new ConcurrentHashMap<>();

    private HttpClients() {}

    /** Gives the answer once its headers are in. Reading its body fails after {@code silence} without a byte. */
    static HttpResponse<InputStream> send(HttpRequest request, Duration silence)
            throws IOException, InterruptedException {
        return CLIENTS.computeIfAbsent("https".equalsIgnoreCase(request.uri().getScheme()), HttpClients::client)
                .send(
                        request,
                        _ -> BodySubscribers.mapping(
                                BodySubscribers.ofInputStream(), body -> new StallTimeoutStream(body, silence)));
    }

    private static HttpClient client(boolean tls) {
        HttpClient.Builder client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(CONNECT_TIMEOUT);
        try {
            // Java would load its trust store and ciphers even for plain HTTP. This context is never initialised or
            // used.
            return tls
                    ? client.build()
                    : client.sslContext(SSLContext.getInstance("TLS"))
                            .sslParameters(new SSLParameters())
                            .build();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
