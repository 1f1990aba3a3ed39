package waypost.local.server;

import static java.util.Objects.requireNonNullElse;

import io.netty.util.NetUtil;
import io.vertx.core.Deployable;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.local.edge.Endpoint;
import waypost.local.edge.WireRequest;
import waypost.local.runner.Gateway;

/** Listens on one address. It answers 503 until it is given its routes, which need to know its port. */
public final class Server implements AutoCloseable {
    public static final String LOOPBACK = "127.0.0.1";

    /** CloudFront's limit. */
    private static final int MAX_HEADER_BYTES = 32_768;

    /** How long requests in flight have to finish when the server stops. An API call may take 29 s. */
    private static final Duration SHUTDOWN_LIMIT = Duration.ofSeconds(30);

    private static final int MAX_CHUNK_BYTES = 65_536;
    private static final int LOOPS = Runtime.getRuntime().availableProcessors();

    private final Vertx vertx = Vertx.vertx(new VertxOptions()
            .setEventLoopPoolSize(LOOPS)
            .setUseDaemonThread(true)
            .setMaxEventLoopExecuteTime(Duration.ofSeconds(20).toNanos())
            .setFileSystemOptions(
                    new FileSystemOptions().setClassPathResolvingEnabled(false).setFileCachingEnabled(false)));
    private final Deadlines deadlines = new Deadlines();
    private final Bodies bodies = new Bodies();
    private final List<HttpServer> listeners = new CopyOnWriteArrayList<>();
    private final InetAddress host;
    private final @Nullable RequestMetrics metrics;
    private volatile int port;
    private volatile @Nullable Consumer<Exchange> routes;

    /**
     * Port 0 takes any free port.
     *
     * @param flags the options that choose the address, for the message if it cannot be had
     */
    public Server(InetSocketAddress address, String flags, @Nullable RequestMetrics metrics) {
        this.host = address.getAddress();
        this.metrics = metrics;
        int wantedPort = address.getPort();
        HttpServerOptions options = new HttpServerOptions()
                .setHttp2ClearTextEnabled(false)
                .setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false)
                .setMaxInitialLineLength(Gateway.MAX_HEAD_BYTES)
                .setMaxHeaderSize(MAX_HEADER_BYTES)
                .setMaxChunkSize(MAX_CHUNK_BYTES);
        // To Vert.x, a negative port is one free port that all the event loops share.
        Deployable listener = _ -> vertx.createHttpServer(options)
                .connectionHandler(deadlines::watch)
                .exceptionHandler(_ -> {})
                .requestHandler(this::serve)
                .listen(wantedPort == 0 ? -1 : wantedPort, host.getHostAddress())
                .onSuccess(listeners::add)
                .onSuccess(server -> port = server.actualPort());
        try {
            vertx.deployVerticle(() -> context -> listener.deploy(context), new DeploymentOptions().setInstances(LOOPS))
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        } catch (CompletionException e) {
            close();
            throw new IllegalArgumentException(
                    "cannot listen on port %d of %s: %s. Choose another with %s"
                            .formatted(
                                    wantedPort,
                                    NetUtil.toAddressString(host),
                                    requireNonNullElse(e.getCause(), e).getMessage(),
                                    flags),
                    e);
        }
        vertx.setPeriodic(Duration.ofSeconds(1).toMillis(), _ -> deadlines.closeOverdue());
    }

    /** Where this machine reaches it. */
    public URI url() {
        return URI.create("http://"
                + NetUtil.toSocketAddressString(
                        host.isAnyLocalAddress() ? LOOPBACK : NetUtil.toAddressString(host), port));
    }

    public void open(Routes ready) {
        routes = exchange -> ready.serve(exchange, bodies);
    }

    /** Gives every request to one endpoint, without its headers or body. */
    public void open(Endpoint only) {
        routes = exchange -> {
            var _ = exchange.answerWith(
                    only,
                    WireRequest.of(exchange.request().method().name(), exchange.target(), Map.of(), exchange.peer()));
        };
    }

    private void serve(HttpServerRequest request) {
        Exchange exchange = new Exchange(request, deadlines, metrics);
        exchange.allow(Deadlines.ANSWER);
        Consumer<Exchange> ready = routes;
        try {
            if (ready == null) {
                throw Problem.unavailable("Waypost is starting.");
            }
            ready.accept(exchange);
        } catch (Problem problem) {
            exchange.refuse(problem);
        } catch (RuntimeException e) {
            exchange.fail(e);
        }
    }

    /** Takes no more connections or requests, and answers those in flight. */
    @Override
    public void close() {
        Future.join(listeners.stream()
                        .map(listener -> listener.shutdown(SHUTDOWN_LIMIT.toSeconds(), TimeUnit.SECONDS))
                        .toList())
                .otherwiseEmpty()
                .await();
        listeners.clear();
        vertx.close().await();
    }
}
