package waypost.housekeeping.screening;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.core.backend.LinksBudget;
import waypost.core.domain.Domain;
import waypost.core.http.Destination;
import waypost.core.json.Json;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.HostIndex;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.stop.StopList;
import waypost.core.stop.StopListReader;
import waypost.core.storage.Bucket;
import waypost.core.storage.Item;
import waypost.core.storage.PageRequest;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.core.storage.Secrets;
import waypost.core.storage.SortKeys;
import waypost.core.storage.TableName;
import waypost.core.storage.Task;
import waypost.housekeeping.TaskHandler;
import waypost.housekeeping.task.TaskLoop;
import waypost.kit.Loopback;
import waypost.kit.MemoryBackend;
import waypost.kit.bed.Bill;
import waypost.kit.bed.Charge;
import waypost.kit.bed.Conditions;
import waypost.kit.bed.FunctionConfig;
import waypost.kit.bed.QueueMapping;
import waypost.kit.bed.TestBed;
import waypost.kit.bed.TimedOutException;
import waypost.management.access.Grant;
import waypost.management.access.Role;
import waypost.management.audit.AuditLog;
import waypost.management.brand.RateLimiter;
import waypost.management.domain.DomainInstructions;
import waypost.management.domain.DomainRegistration.Content;
import waypost.management.domain.DomainRegistry;
import waypost.management.domain.DomainRepository;
import waypost.management.job.FileOptions;
import waypost.management.job.JobControl;
import waypost.management.job.JobFiles;
import waypost.management.job.JobMessages;
import waypost.management.job.JobPlan;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.job.Manifests;
import waypost.management.link.LinkRow;
import waypost.management.url.Screening;
import waypost.management.url.WebRisk;

/** Screening on the test bed, with as many workers as the template allows. The feed is a server on loopback. */
class SweepTest {
    private static final FunctionConfig HOUSEKEEPING = new FunctionConfig("housekeeping", 2048, Duration.ofMinutes(15));
    private static final String BRAND = "brd_shop";
    private static final String JOB = "job_large";
    private static final int CHUNK_ROWS = 5000;

    /** The other half of the promised 60 s is what a stop may take to pass the caches. */
    private static final Duration HALF_THE_PROMISE = Duration.ofSeconds(30);

    private final MemoryBackend home = new MemoryBackend();
    private final TestBed bed = new TestBed(home, Conditions.AWS);
    private final StopListReader stops = new StopListReader(home.tables, home.clock, Duration.ZERO);
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = Loopback.httpServer();
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    @Tag("heavy")
    void oneWriteStopsTwoMillionRowsAndTheFeedsOtherHostsAreCheckedToo() {
        List<Link> ends = job(400, row -> "https://pages.example/login?c=" + row);
        Link before = single("before", "https://a.example/bad");
        Link after = single("after", "https://z.example/bad");
        Link neighbour = single("neighbour", "https://pages.example/other");
        refresh("urls", Stream.of("a.example/bad", "pages.example/login", "z.example/bad"));

        QueueMapping workers = startWorkers();
        Duration took = runUntil(
                () -> Stream.concat(ends.stream(), Stream.of(before, after)).allMatch(this::isStopped));
        runUntil(this::isDrained);

        assertThat(took).isLessThan(HALF_THE_PROMISE);
        assertThat(isStopped(neighbour)).isFalse();
        assertThat(stopListEntries()).containsExactly("page:pages.example/login");
        assertThat(bed.bill().on(TableName.LINKS).writeUnits()).isLessThan(200);
        assertThat(workers.failures()).isEmpty();
        assertThat(events()).as("notices of the job's links").anyMatch(event -> event.contains("row0"));
    }

    @Test
    void aPageOfManyLinksFindsRoomOnAFullStopList() {
        home.tables.put(Item.of(StopList.HEAD, new StopList.Head(Map.of(), StopList.MAX_ENTRIES)));
        List<Link> links = singles(30, i -> "https://pages.example/login?c=" + i);

        sweep("urls", Stream.of("pages.example/login"));

        assertThat(links).allMatch(this::isStopped);
        assertThat(stopListEntries()).containsExactly("page:pages.example/login");
    }

    @Test
    void onceTheReserveIsSpentLinksAreBlockedOneByOneAndTheOperatorIsTold() {
        home.tables.put(Item.of(StopList.HEAD, new StopList.Head(Map.of(), StopList.MAX_ENTRIES + StopList.RESERVE)));
        List<Link> links = singles(150, i -> "https://pages.example/login?c=" + i);

        sweep("urls", Stream.of("pages.example/login"));

        assertThat(links).allMatch(this::isStopped);
        assertThat(stopListEntries()).isEmpty();
        assertThat(home.metrics.value("StopListFull")).isPositive();
    }

    @Test
    void linksToPagesOfTheirOwnAreBlockedWithinTheBudget() {
        home.variables.put("LINKS_WARM_WRITES", "400");
        List<Link> links = singles(2000, i -> "https://pages.example/" + i);

        Duration took = sweep("urls", IntStream.range(0, 2000).mapToObj(i -> "pages.example/" + i));

        Bill bill = bed.bill().on(TableName.LINKS);
        assertThat(links).allMatch(this::isStopped);
        // A fifth of the table's writes, of which one second's may be spent at once.
        assertThat(bill.amount(Charge.WRITE_UNIT)).isBetween(4000.0, 80.0 * (took.toSeconds() + 2));
        assertThat(bill.amount(Charge.THROTTLED)).isZero();
    }

    @Test
    void aSweepWhoseCallsFailNowAndThenMissesNothing() {
        List<Link> links = singles(300, i -> "https://host%d.example/%d".formatted(i / 3, i));
        refresh("urls", IntStream.range(0, 300).mapToObj(i -> "host%d.example/%d".formatted(i / 3, i)));
        bed.throttle(0.01);

        QueueMapping workers = startWorkers();
        runUntil(this::isDrained);

        assertThat(workers.failures()).isNotEmpty();
        assertThat(links).allMatch(this::isStopped);
    }

    @Test
    void noticesOfAHostBlockGoOnFromTheirCheckpointAfterAnInvocationIsKilled() {
        singles(2500, i -> "https://bad.example/" + i);
        refresh("hosts", Stream.of("bad.example"));
        home.clock.advance(ListingSweep.DELAY);
        while (events().isEmpty()) {
            deliver(HOUSEKEEPING);
        }
        int ofFirstTurn = events().size();

        assertThatThrownBy(() -> deliver(new FunctionConfig("killed", 2048, TaskLoop.TURN.dividedBy(4))))
                .isInstanceOf(TimedOutException.class);
        int repeated = events().size() - ofFirstTurn;
        startWorkers();
        runUntil(this::isDrained);

        assertThat(repeated).isPositive();
        assertThat(events()).hasSize(2500 + repeated);
        assertThat(events().stream()
                        .map(event -> Json.read(event, Task.class).body().path("id"))
                        .distinct())
                .hasSize(2500);
    }

    @Test
    void questionsThatWereKeptForWebRiskAreAskedOverSeveralTurnsAndTheirMatchesSwept() {
        List<Link> links = singles(35, i -> "https://host" + i + ".example/");
        WebRisk webRisk = new WebRisk(home.tables, new RateLimiter(home.tables, home.clock), home.metrics, home.clock);
        Instant kept = home.clock.instant();
        IntStream.range(0, 35)
                .forEach(i -> webRisk.store(new WebRisk.Verdict("host" + i + ".example", null, kept, kept)));
        AtomicInteger asked = new AtomicInteger();
        server.createContext("/", exchange -> {
            asked.incrementAndGet();
            home.clock.advance(Duration.ofSeconds(2));
            answer(
                    exchange,
                    "{\"threat\": {\"threatTypes\": [\"MALWARE\"], \"expireTime\": \"2099-01-01T00:00:00Z\"}}");
        });
        home.secrets.put(
                Secrets.Name.FEEDS, Json.write(Map.of("webRisk", Map.of("key", "k", "url", Loopback.url(server)))));
        home.clock.advance(Duration.ofMinutes(5));

        Task.of(Screening.REFRESH_TASK).sendTo(home.queues);
        deliver(HOUSEKEEPING);
        int ofFirstTurn = asked.get();
        startWorkers();
        runUntil(this::isDrained);

        assertThat(ofFirstTurn).isBetween(1, 34);
        assertThat(asked).hasValue(35);
        assertThat(links).allMatch(this::isStopped);
    }

    @Test
    void listedRedirectsAreRemovedFromMoreDomainsThanOneStepTakes() {
        DomainRepository domains = new DomainRepository(home.tables);
        DomainRegistry registry = new DomainRegistry(
                domains, new DomainInstructions(null, false), new AuditLog(home.tables, home.clock), home.clock);
        Content content = new Content(new Destination("https://bad.example/"), null, null, null, null);
        IntStream.range(0, 250)
                .forEach(i -> registry.register("key", new Domain("go" + i + ".example"), "brd_" + i, content));

        sweep("hosts", Stream.of("bad.example"));

        assertThat(domains.pageOfAll(new PageRequest(1000, null)).items())
                .hasSize(250)
                .allMatch(registration -> registration.content().rootRedirect() == null);
    }

    private static void answer(HttpExchange exchange, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.sendResponseHeaders(200, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    private Duration sweep(String format, Stream<String> entries) {
        refresh(format, entries);
        QueueMapping workers = startWorkers();
        Duration took = runUntil(this::isDrained);
        assertThat(workers.failures()).isEmpty();
        return took;
    }

    private void refresh(String format, Stream<String> entries) {
        String list = String.join("\n", entries.toList()) + "\n";
        server.createContext("/", exchange -> answer(exchange, list));
        Map<String, String> feed = Map.of("name", "feed", "url", Loopback.url(server) + "/list", "format", format);
        home.secrets.put(Secrets.Name.FEEDS, Json.write(Map.of("feeds", List.of(feed))));
        Task.of(Screening.REFRESH_TASK).sendTo(home.queues);
        deliver(HOUSEKEEPING);
    }

    private void deliver(FunctionConfig function) {
        Queues.Message message =
                home.queues.receive(QueueName.SCREENING, 1, function.timeout()).getFirst();
        bed.invoke(function, () -> environment().handle(message));
        home.queues.acknowledge(QueueName.SCREENING, message);
    }

    private QueueMapping startWorkers() {
        return QueueMapping.start(
                bed, QueueName.SCREENING, HOUSEKEEPING, LinksBudget.SCREENING_WORKERS, this::environment);
    }

    private QueueMapping.Handler environment() {
        TaskHandler handler = new TaskHandler(bed);
        return message -> {
            handler.run(Json.read(message.body(), Task.class));
            return true;
        };
    }

    private Duration runUntil(BooleanSupplier done) {
        Instant start = home.clock.instant();
        while (!done.getAsBoolean()) {
            assertThat(home.clock.instant()).isBefore(start.plus(Duration.ofHours(2)));
            bed.simulation().runFor(Duration.ofSeconds(1));
        }
        return Duration.between(start, home.clock.instant());
    }

    private boolean isDrained() {
        return home.queues.pending(QueueName.SCREENING).isEmpty();
    }

    private List<String> events() {
        return home.queues.pending(QueueName.DELIVERIES);
    }

    /** As redirect judges it. */
    private boolean isStopped(Link link) {
        Link stored = home.tables.get(link.key().storageKey()).orElseThrow().read(Link.class);
        return LinkContext.of(stored, LinkContext.Documents.onceEach(home.tables), stops.current())
                .block()
                .isPresent();
    }

    private Stream<String> stopListEntries() {
        return stops.current().parts().values().stream().flatMap(part -> part.entries().keySet().stream());
    }

    private List<Link> singles(int count, IntFunction<String> destinations) {
        return IntStream.range(0, count)
                .mapToObj(i -> single("link" + i, destinations.apply(i)))
                .toList();
    }

    private Link single(String code, String destination) {
        Link link = link(code, destination, new Creation(code, home.clock.instant(), "key", null, null));
        home.tables.put(link.toItem());
        return link;
    }

    /** Writes an import's manifest. To spare time, its middle parts repeat the first, and the table has only its ends. */
    private List<Link> job(int chunks, IntFunction<String> destinations) {
        JobRepository jobs = new JobRepository(home.tables, new AuditLog(home.tables, home.clock));
        new JobControl(jobs, new JobFiles(home.objects), new JobMessages(jobs, home.queues), home.clock)
                .create(
                        JOB,
                        BRAND,
                        "key",
                        Grant.of(Role.EDITOR),
                        new JobSpec.Import(null, false, null, null, null),
                        FileOptions.DEFAULT);
        int rows = chunks * CHUNK_ROWS;
        jobs.update(
                JOB,
                job -> job.with(
                        new JobPlan("folder", chunks, rows, rows, JobPlan.Layout.of(List.of(), null), List.of())));
        Creation creation = new Creation(JOB, home.clock.instant(), null, JOB, null);
        IntFunction<Link> links = row -> link("row" + row, destinations.apply(row), creation);
        Manifests manifests = new Manifests(home.objects);
        for (int chunk : List.of(0, chunks - 1)) {
            manifests.write(
                    BRAND,
                    JOB,
                    chunk,
                    IntStream.range(chunk * CHUNK_ROWS, (chunk + 1) * CHUNK_ROWS)
                            .mapToObj(row -> LinkRow.inManifest(links.apply(row), row))
                            .toList());
        }
        String first = home.objects
                .list(Bucket.WAREHOUSE, Manifests.PREFIX)
                .findFirst()
                .orElseThrow()
                .key();
        byte[] part = home.objects
                .read(Bucket.WAREHOUSE, first, 0, (int) home.objects
                        .describe(Bucket.WAREHOUSE, first)
                        .orElseThrow()
                        .sizeBytes())
                .orElseThrow();
        for (int chunk = 1; chunk < chunks - 1; chunk++) {
            home.objects.put(Bucket.WAREHOUSE, first.replace(SortKeys.of(0), SortKeys.of(chunk)), part);
        }
        String host = new Destination(destinations.apply(0)).host().orElseThrow();
        home.tables.put(HostIndex.pointer(host, new HostIndex.Source(HostIndex.Kind.JOB, JOB)));
        List<Link> ends = List.of(links.apply(0), links.apply(rows - 1));
        ends.forEach(link -> home.tables.put(link.toItem()));
        return ends;
    }

    private static Link link(String code, String destination, Creation creation) {
        LinkSettings settings =
                LinkSettings.builder().destination(new Destination(destination)).build();
        return Link.created(new LinkKey(Domain.SHARED, new Code(code)), BRAND, creation, settings);
    }
}
