package waypost.cli.client;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;

/** The HTTP clients, each made when it is first needed. They follow no redirect, so a key goes nowhere else. */
final class Wire {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Map<Boolean, HttpClient> CLIENTS = new ConcurrentHashMap<>();

    private Wire() {}

    static <T> HttpResponse<T> send(HttpRequest request, HttpResponse.BodyHandler<T> body)
            throws IOException, InterruptedException {
        return CLIENTS.computeIfAbsent("https".equalsIgnoreCase(request.uri().getScheme()), Wire::client)
                .send(request, body);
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
