package waypost.system.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.bulk.BulkHandler;
import waypost.clicks.log.Click;
import waypost.clicks.log.ClickLog;
import waypost.core.backend.Backend;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.CampaignSettings;
import waypost.core.json.Json;
import waypost.core.storage.Bucket;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.core.storage.Tokens;
import waypost.core.storage.Warehouse;
import waypost.kit.Interceptor;
import waypost.kit.traffic.TestLinks;
import waypost.management.access.Grant;
import waypost.management.access.Role;
import waypost.management.audit.AuditLog;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;
import waypost.management.job.FileOptions;
import waypost.management.job.Job;
import waypost.management.job.JobControl;
import waypost.management.job.JobFiles;
import waypost.management.job.JobMessages;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.job.Manifests;
import waypost.system.support.simulation.WarehouseBackend;

/** Which days of the click log the exports of who tapped, and who did not, read. */
class TapExportDaysTest {
    private static final String BRAND = "brd_1";
    private static final Campaign CAMPAIGN = TestLinks.campaign(BRAND, Tokens.id("cmp"), null);

    private WarehouseBackend backend;
    private JobControl control;
    private Duration queryTime = Duration.ZERO;

    @BeforeEach
    void openShop(@TempDir Path folder) {
        backend = new WarehouseBackend(folder);
        backend.tables.write(new BrandRepository(backend.tables)
                .insert(new Brand(
                        BRAND,
                        "Shop",
                        List.of("*"),
                        List.of(),
                        ZoneOffset.UTC,
                        null,
                        1000,
                        null,
                        null,
                        Instant.EPOCH)));
        backend.tables.put(CAMPAIGN.toItem());
        JobRepository jobs = new JobRepository(backend.tables, new AuditLog(backend.tables, backend.clock));
        control = new JobControl(
                jobs, new JobFiles(backend.objects()), new JobMessages(jobs, backend.queues), backend.clock);
    }

    @AfterEach
    void close() {
        backend.close();
    }

    @Test
    void noDayBeforeTheJobIsRead() throws IOException {
        // A query that opens this file fails.
        backend.objects()
                .put(
                        Bucket.WAREHOUSE,
                        ClickLog.prefix(LocalDate.parse("2026-03-09"), ClickLog.Source.REALTIME) + "damaged.json.gz",
                        "not gzip".getBytes(UTF_8));
        String job = makeLinks("2026-03-10T12:00:00Z", "Ann", "Bob");
        tap(job, 0, "2026-03-10T12:05:00Z", ClickLog.Source.REALTIME);

        assertThat(export(true)).containsExactly("Ann");
        assertThat(export(false)).containsExactly("Bob");
    }

    @Test
    void anEdgeWhoseClockIsBehindAtMidnightLosesNoTap() throws IOException {
        String job = makeLinks("2026-03-10T00:00:01Z", "Ann", "Bob");
        tap(job, 1, "2026-03-09T23:59:58Z", ClickLog.Source.REALTIME);

        assertThat(export(true)).containsExactly("Bob");
    }

    @Test
    void eachJobHasItsOwnFirstDayAndALateLogCounts() throws IOException {
        String early = makeLinks("2026-03-02T12:00:00Z", "Ann", "Bob");
        String late = makeLinks("2026-03-10T12:00:00Z", "Cy", "Di");
        tap(late, 1, "2026-03-10T12:05:00Z", ClickLog.Source.REALTIME);
        tap(early, 0, "2026-03-02T12:05:00Z", ClickLog.Source.STANDARD);

        assertThat(export(true)).containsExactly("Ann", "Di");
        assertThat(export(false)).containsExactly("Bob", "Cy");
    }

    @Test
    void anExportWhoseQueriesAreSlowGoesOnInFurtherInvocations() throws IOException {
        makeLinks("2026-03-02T12:00:00Z", "Ann", "Bob");
        String second = makeLinks("2026-03-02T13:00:00Z", "Cy", "Di");
        tap(second, 0, "2026-03-02T13:05:00Z", ClickLog.Source.REALTIME);
        queryTime = Duration.ofMinutes(9);

        assertThat(export(false)).containsExactly("Ann", "Bob", "Di");
    }

    @Test
    void aTapAfterTheCampaignsPresentExpiryCounts() throws IOException {
        String job = makeLinks("2026-03-02T12:00:00Z", "Ann", "Bob");
        tap(job, 0, "2026-03-08T12:00:00Z", ClickLog.Source.REALTIME);
        backend.clock.set(Instant.parse("2026-03-10T12:00:00Z"));
        CampaignSettings shortened =
                TestLinks.settings("Sale", CAMPAIGN.settings().destination(), Instant.parse("2026-03-03T00:00:00Z"));
        backend.tables.put(CAMPAIGN.changed(shortened, CAMPAIGN.restrictions()).toItem());

        assertThat(export(true)).containsExactly("Ann");
    }

    private String makeLinks(String at, String... customers) {
        backend.clock.set(Instant.parse(at));
        String id = Tokens.id("job");
        control.create(
                id,
                BRAND,
                "key",
                Grant.of(Role.EDITOR),
                new JobSpec.Recipients(CAMPAIGN.id(), false, null, null, null),
                FileOptions.DEFAULT);
        String file = "customer\n" + String.join("\n", customers);
        backend.objects().put(Bucket.FILES, JobFiles.upload(id), file.getBytes(UTF_8));
        control.start(id, "key");
        runJobs();
        return id;
    }

    private void tap(String jobId, int recipient, String at, ClickLog.Source source) {
        String linkId = new Manifests(backend.objects())
                .entries(BRAND, jobId)
                .toList()
                .get(recipient)
                .key()
                .id();
        String requestId = Tokens.random(12);
        String line = """
                {"fmt": 1, "request_id": "%s", "at_ms": %d, "brand_id": "%s", "campaign_id": "%s", "job_id": "%s",
                 "link_id": "%s", "method": "GET", "status": 302, "rules": 1, "visitor": "v", "network": "n",
                 "agent": "Safari", "device": "phone", "os": "iOS", "browser": "Safari"}
                """.formatted(requestId, Instant.parse(at).toEpochMilli(), BRAND, CAMPAIGN.id(), jobId, linkId);
        new ClickLog(backend.objects()).write(source, requestId, List.of(Json.read(line, Click.class)));
    }

    /** The customers in the export. */
    private List<String> export(boolean tapped) throws IOException {
        Job job = control.create(
                Tokens.id("job"),
                BRAND,
                "key",
                Grant.of(Role.EDITOR),
                new JobSpec.TapExport(CAMPAIGN.id(), null, tapped),
                FileOptions.DEFAULT);
        runJobs();
        try (InputStream result =
                backend.objects().open(Bucket.FILES, JobFiles.result(job)).orElseThrow()) {
            return new String(result.readAllBytes(), UTF_8)
                    .lines()
                    .skip(1)
                    .map(row -> row.substring(0, row.indexOf(',')))
                    .toList();
        }
    }

    private Backend withSlowQueries() {
        Warehouse slow = Interceptor.wrap(Warehouse.class, backend.warehouse(), (_, _, call) -> {
            backend.clock.advance(queryTime);
            return call.get();
        });
        return Interceptor.wrap(
                Backend.class, backend, (method, _, call) -> method.equals("warehouse") ? slow : call.get());
    }

    private void runJobs() {
        BulkHandler bulk = new BulkHandler(withSlowQueries());
        while (!backend.queues.pending(QueueName.JOBS, QueueName.SMALL_JOBS).isEmpty()) {
            QueueName queue = backend.queues.pending(QueueName.JOBS).isEmpty() ? QueueName.SMALL_JOBS : QueueName.JOBS;
            Queues.Message message =
                    backend.queues.receive(queue, 1, Duration.ofMinutes(15)).getFirst();
            SQSEvent.SQSMessage record = new SQSEvent.SQSMessage();
            record.setMessageId(message.id());
            record.setReceiptHandle(message.receipt());
            record.setBody(message.body());
            record.setAttributes(Map.of());
            SQSEvent event = new SQSEvent();
            event.setRecords(List.of(record));

            Instant deadline = backend.clock.instant().plus(Duration.ofMinutes(15));
            assertThat(bulk.handleRequest(event, null).getBatchItemFailures()).isEmpty();
            assertThat(backend.clock.instant()).isBefore(deadline);
            backend.queues.acknowledge(queue, message);
        }
    }
}
