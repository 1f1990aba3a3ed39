package waypost.system.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import waypost.core.backend.Backend;
import waypost.core.storage.Secrets;
import waypost.embedded.Backups;
import waypost.embedded.EmbeddedBackend;
import waypost.embedded.folder.DataFolder;
import waypost.embedded.folder.Disk;
import waypost.kit.ManualClock;
import waypost.kit.RecordedMetrics;
import waypost.kit.traffic.Client;
import waypost.local.FolderPlatform;
import waypost.local.LocalSystem;
import waypost.local.Options;
import waypost.local.runner.Lambda;

/**
 * A running system for a black-box test. The property {@code waypost.home} chooses its storage: {@code embedded}, or
 * {@code aws} for the SDK adapters on an emulator.
 */
public final class Waypost implements AutoCloseable {
    public static final String ANDROID = Client.ANDROID_CHROME;
    public static final String IPHONE =
            "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.1 Mobile/15E148 Safari/604.1";
    public static final String LINK_PREVIEW = "facebookexternalhit/1.1";

    /** A free port, with the viewer's address and place taken from headers. */
    public static final Options OPTIONS = new Options(0, true, null, null, Map.of());

    /** The longest that the edge and the redirect function together keep what they read. */
    private static final Duration CACHES = Duration.ofSeconds(16);

    private static final AtomicInteger SERIAL = new AtomicInteger();
    private static Waypost shared;

    private final ManualClock clock = ManualClock.ticking();
    private final RecordedMetrics metrics = new RecordedMetrics();
    private final Path folder;
    private final LocalSystem system;

    private Waypost(Options options, Instant start, Path folder) {
        clock.set(start);
        this.folder = folder;
        system = (isOnAws()
                        ? new LocalSystem(options, settings -> new EmulatedPlatform(settings, clock, metrics, folder))
                        : LocalSystem.onFolder(options, folder, clock, metrics))
                .open();
    }

    /** One system for all tests that keep to their own brands. Its clock may be moved forward by minutes, not days. */
    public static synchronized Waypost shared() {
        if (shared == null) {
            shared = fresh();
            Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
        }
        return shared;
    }

    /** A system of the test's own, which it closes. */
    public static Waypost fresh() {
        return fresh(OPTIONS, Instant.now());
    }

    public static Waypost fresh(Options options, Instant start) {
        return new Waypost(options, start, newFolder());
    }

    /** A system on a folder that a backup has filled, for tests tagged {@code embedded}. */
    public static Waypost restored(Path backup, Instant start) {
        Path folder = newFolder();
        Backups.restore(backup, new DataFolder(folder));
        return new Waypost(OPTIONS, start, folder);
    }

    /** Stops this system, and gives another that has taken over its folder. */
    public Waypost restarted(Instant start) {
        system.close();
        return new Waypost(OPTIONS, start, folder);
    }

    private static Path newFolder() {
        try {
            return Files.createTempDirectory("waypost-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A brand of the system that this one was restored or restarted from. */
    public BrandClient sameBrand(BrandClient brand) {
        return new BrandClient(url(), brand.id(), brand.key());
    }

    public static boolean isOnAws() {
        return System.getProperty("waypost.home", "embedded").equals("aws");
    }

    public URI url() {
        return system.url();
    }

    public ApiClient anonymous() {
        return new ApiClient(url(), Map.of());
    }

    public ApiClient withKey(String key) {
        return anonymous().with("authorization", "Bearer " + key);
    }

    public String operatorKey() {
        return backend().secrets().get(Secrets.Name.OPERATOR_KEY).orElseThrow();
    }

    /** Changes a secret as an operator would, and moves the clock past the time for which functions keep the old one. */
    public void setSecret(Secrets.Name name, String value) {
        if (system.platform() instanceof FolderPlatform(EmbeddedBackend backend)) {
            try {
                Disk.write(backend.secrets().file(name), value);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        } else {
            ((SecretEditor) system.platform()).setSecret(name, value);
        }
        clock.advance(Duration.ofSeconds(30));
    }

    public ApiClient operator() {
        return withKey(operatorKey());
    }

    /** A new brand that may link anywhere, as fast as it likes. */
    public BrandClient newBrand() {
        return newBrand(Map.of());
    }

    /** The same, with some fields of {@code POST /v1/admin/brands} set otherwise. */
    public BrandClient newBrand(Map<String, ?> fields) {
        Map<String, Object> request = new HashMap<>(Map.of(
                "name",
                "Brand " + SERIAL.incrementAndGet(),
                "destinationHosts",
                List.of("*"),
                "requestsPerMinute",
                100_000_000));
        request.putAll(fields);
        Answer brand = operator().post("/v1/admin/brands", request).expect(201);
        return new BrandClient(url(), brand.text("id"), brand.text("apiKey"));
    }

    /** A person with an Android phone, at an address that no other viewer has had. */
    public ApiClient viewer() {
        int serial = SERIAL.incrementAndGet();
        return anonymous().with("user-agent", ANDROID).from("198.18.%d.%d".formatted(serial >> 8 & 255, serial & 255));
    }

    /** A new viewer opens a code, a path or a whole short link. */
    public Answer tap(String link) {
        return viewer().get(link.startsWith("/") || link.matches("https?://.*") ? link : "/" + link);
    }

    public ManualClock clock() {
        return clock;
    }

    /** Moves the clock until every change so far has reached viewers. */
    public void outlastCaches() {
        clock.advance(CACHES);
    }

    /** Returns when every tap so far is counted and no message is due or in progress. */
    public void drain() {
        system.drain();
    }

    /** Runs a scheduled task, such as {@code close-days}, and all that follows from it. */
    public void run(String task) {
        system.drain();
        system.runNow(task);
        system.drain();
    }

    /** Delivers the standard log for every tap so far, and waits until it has been read. */
    public void deliverStandardLog() {
        system.deliverStandardLog();
        system.drain();
    }

    /** Runs the checks while these functions fail their requests and take no messages. */
    public void whileBroken(Set<Lambda> functions, Runnable checks) {
        functions.forEach(function -> system.setEnabled(function, false));
        try {
            checks.run();
        } finally {
            functions.forEach(function -> system.setEnabled(function, true));
        }
    }

    /** The storage and the warehouse, for what has no HTTP route. */
    public Backend backend() {
        return system.platform().host();
    }

    public LocalSystem system() {
        return system;
    }

    public RecordedMetrics metrics() {
        return metrics;
    }

    /** The data folder, for tests tagged {@code embedded}. */
    public DataFolder folder() {
        return new DataFolder(folder);
    }

    @Override
    public void close() {
        system.close();
        try {
            Disk.deleteTree(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
