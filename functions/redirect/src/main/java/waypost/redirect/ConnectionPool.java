package waypost.redirect;

import java.time.Duration;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;

/** The SDK's Apache client, which is replaced around a snapshot because a connection does not survive one. */
final class ConnectionPool implements SdkHttpClient {
    private static final Duration TIMEOUT = Duration.ofSeconds(2);

    /** After this long, the network may have dropped a connection without a word. */
    private static final Duration MAX_IDLE = Duration.ofSeconds(50);

    private final Apache5HttpClient.Builder builder;
    private volatile SdkHttpClient client;

    ConnectionPool(Apache5HttpClient.Builder builder) {
        // Lambda freezes background threads, so an idle connection is dropped when it is next asked for.
        this.builder = builder.useIdleConnectionReaper(false)
                .connectionMaxIdleTime(MAX_IDLE)
                .connectionTimeout(TIMEOUT)
                .socketTimeout(TIMEOUT);
        this.client = builder.build();
    }

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        return client.prepareRequest(request);
    }

    /** Closes every connection. The next call opens a new one. */
    void disconnect() {
        client.close();
        client = builder.build();
    }

    @Override
    public void close() {
        client.close();
    }
}
