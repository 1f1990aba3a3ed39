package waypost.redirect;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;
import waypost.core.storage.RecentReads;
import waypost.lambda.WholeExchanges;

/**
 * The SDK's transport to DynamoDB: one Apache HttpCore connection, since an environment answers one tap at a time.
 *
 * <p>The JDK's client waits a millisecond before every POST to see whether its connection is alive, and the SDK's Apache
 * client adds two megabytes to the function and some 300 classes to its start.
 */
final class KeptConnection implements WholeExchanges {
    private static final int TIMEOUT_MILLIS = 2000;

    /** After this long, a connection is worth that millisecond. */
    private static final Duration TRUSTED_FOR = Duration.ofSeconds(2);

    /** After this long, the network may have dropped it without a word. */
    private static final Duration KEPT_FOR = Duration.ofSeconds(50);

    private record Idle(DefaultBHttpClientConnection connection, String server, Instant since) {}

    private final SSLSocketFactory tls;
    private final Clock clock;
    private @Nullable Idle idle;

    KeptConnection(SSLSocketFactory tls, Clock clock) {
        this.tls = tls;
        this.clock = clock;
    }

    @Override
    public synchronized HttpExecuteResponse exchange(SdkHttpRequest head, byte[] body) throws IOException {
        String server = head.protocol() + "://" + head.host() + ":" + head.port();
        DefaultBHttpClientConnection connection =
                reusable(server) ? requireNonNull(idle).connection() : open(head);
        idle = null;
        try {
            ClassicHttpRequest request = new BasicClassicHttpRequest(
                    head.method().name(), null, null, head.encodedPath().isEmpty() ? "/" : head.encodedPath());
            head.forEachHeader((name, values) -> values.forEach(value -> request.addHeader(name, value)));
            request.setEntity(new ByteArrayEntity(body, null));
            connection.sendRequestHeader(request);
            connection.sendRequestEntity(request);
            connection.flush();

            ClassicHttpResponse response = connection.receiveResponseHeader();
            connection.receiveResponseEntity(response);
            SdkHttpResponse.Builder answer = SdkHttpResponse.builder().statusCode(response.getCode());
            response.headerIterator()
                    .forEachRemaining(header -> answer.appendHeader(header.getName(), header.getValue()));
            byte[] content = EntityUtils.toByteArray(response.getEntity());
            if (DefaultConnectionReuseStrategy.INSTANCE.keepAlive(request, response, HttpCoreContext.create())) {
                idle = new Idle(connection, server, clock.instant());
            }
            return WholeExchanges.response(answer.build(), content);
        } catch (HttpException e) {
            throw new IOException(e);
        } finally {
            if (idle == null) {
                connection.close(CloseMode.IMMEDIATE);
            }
        }
    }

    /** The next call connects again. */
    @Override
    public synchronized void close() {
        if (idle != null) {
            idle.connection().close(CloseMode.IMMEDIATE);
            idle = null;
        }
    }

    private boolean reusable(String server) throws IOException {
        Instant now = clock.instant();
        boolean reusable = idle != null
                && idle.server().equals(server)
                && RecentReads.isFresh(idle.since(), now, KEPT_FOR)
                && (RecentReads.isFresh(idle.since(), now, TRUSTED_FOR)
                        || !idle.connection().isStale());
        if (!reusable) {
            close();
        }
        return reusable;
    }

    private DefaultBHttpClientConnection open(SdkHttpRequest head) throws IOException {
        Socket socket = new Socket();
        try {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            socket.connect(new InetSocketAddress(head.host(), head.port()), TIMEOUT_MILLIS);
            DefaultBHttpClientConnection connection = new DefaultBHttpClientConnection(Http1Config.DEFAULT);
            if (head.protocol().equals("http")) {
                connection.bind(socket);
            } else {
                SSLSocket secured = (SSLSocket) tls.createSocket(socket, head.host(), head.port(), true);
                SSLParameters parameters = secured.getSSLParameters();
                parameters.setEndpointIdentificationAlgorithm("HTTPS");
                secured.setSSLParameters(parameters);
                connection.bind(secured, socket);
            }
            return connection;
        } catch (IOException | RuntimeException e) {
            socket.close();
            throw e;
        }
    }
}
