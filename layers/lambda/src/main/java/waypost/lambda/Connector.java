package waypost.lambda;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.client.config.ClientOverrideConfiguration;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.retries.StandardRetryStrategy;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.retries.api.RetryStrategy;
import waypost.core.backend.Settings;

/**
 * Builds SDK clients from a function's settings. It states whatever the SDK would otherwise search for, since each
 * search costs start-up time, and it sets the timeouts, since the SDK's own outlast an HTTP request.
 */
public final class Connector {
    /** How many calls one caller makes at once, and so how many connections are worth keeping. */
    public static final int PARALLEL_CALLS = 64;

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration SOCKET_TIMEOUT = Duration.ofSeconds(10);

    /** For one call with all its attempts. A streamed body is read after it. */
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(15);

    private static final int ATTEMPTS = 10;
    private static final int ATTEMPTS_FOR_A_VIEWER = 3;

    static {
        // The JDK keeps 5 idle connections to a host, so parallel writes would spend their time on TLS handshakes.
        System.getProperties().putIfAbsent("http.maxConnections", Integer.toString(PARALLEL_CALLS));
    }

    private final Settings settings;
    private final List<ExecutionInterceptor> interceptors;
    private final @Nullable SdkHttpClient transport;

    /** The interceptors see every call of every client. */
    public Connector(Settings settings, ExecutionInterceptor... interceptors) {
        this.settings = settings;
        this.interceptors = List.of(interceptors);
        this.transport = null;
    }

    /** Every client sends its calls to this transport, and opens no connection of its own. */
    public Connector(Settings settings, SdkHttpClient transport) {
        this.settings = settings;
        this.interceptors = List.of();
        this.transport = transport;
    }

    public <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C connect(B builder) {
        if (transport == null) {
            builder.httpClientBuilder(UrlConnectionHttpClient.builder()
                    .connectionTimeout(CONNECT_TIMEOUT)
                    .socketTimeout(SOCKET_TIMEOUT));
        } else {
            builder.httpClient(transport);
        }
        // All of a client's calls share its circuit breaker, and two rounds of throttled parallel calls would open it.
        RetryStrategy retries = retries(ATTEMPTS).circuitBreakerEnabled(false).build();
        return build(builder, overrides().retryStrategy(retries).apiCallTimeout(CALL_TIMEOUT));
    }

    /**
     * For calls that a viewer waits on. The transport sets its own timeouts. The circuit breaker is on, so that
     * thousands of environments do not triple the load on a table that is failing.
     */
    public <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C connectThrough(
            SdkHttpClient http, B builder) {
        RetryStrategy retries =
                retries(ATTEMPTS_FOR_A_VIEWER).circuitBreakerEnabled(true).build();
        return build(builder.httpClient(http), overrides().retryStrategy(retries));
    }

    private <B extends AwsClientBuilder<B, C>, C> C build(B builder, ClientOverrideConfiguration.Builder overrides) {
        region().ifPresent(builder::region);
        endpoint().ifPresent(builder::endpointOverride);
        return builder.credentialsProvider(credentials())
                .overrideConfiguration(overrides.build())
                .build();
    }

    public Optional<Region> region() {
        return settings.find("AWS_REGION").map(Region::of);
    }

    /** An emulator's address, which then stands for every service. */
    public Optional<URI> endpoint() {
        return settings.find("AWS_ENDPOINT_URL").map(URI::create);
    }

    public AwsCredentialsProvider credentials() {
        // Under SnapStart, Lambda serves credentials from an endpoint and sets no access key.
        if (settings.find("AWS_CONTAINER_CREDENTIALS_FULL_URI").isPresent()) {
            return ContainerCredentialsProvider.builder().build();
        }
        Optional<String> keyId = settings.find("AWS_ACCESS_KEY_ID");
        if (keyId.isEmpty()) {
            return DefaultCredentialsProvider.builder().build();
        }
        String secret = settings.require("AWS_SECRET_ACCESS_KEY");
        Optional<String> token = settings.find("AWS_SESSION_TOKEN");
        return StaticCredentialsProvider.create(
                token.isPresent()
                        ? AwsSessionCredentials.create(keyId.get(), secret, token.get())
                        : AwsBasicCredentials.create(keyId.get(), secret));
    }

    private static StandardRetryStrategy.Builder retries(int attempts) {
        BackoffStrategy backoff = BackoffStrategy.exponentialDelay(Duration.ofMillis(25), Duration.ofSeconds(1));
        return AwsRetryStrategy.standardRetryStrategy().toBuilder()
                .maxAttempts(attempts)
                .backoffStrategy(backoff)
                .throttlingBackoffStrategy(backoff);
    }

    private ClientOverrideConfiguration.Builder overrides() {
        ClientOverrideConfiguration.Builder overrides =
                ClientOverrideConfiguration.builder().executionInterceptors(interceptors);
        if (settings.find("AWS_LAMBDA_FUNCTION_NAME").isPresent()) {
            // Lambda has no profile files to look for.
            overrides.defaultProfileFile(ProfileFile.aggregator().build());
        }
        return overrides;
    }
}
