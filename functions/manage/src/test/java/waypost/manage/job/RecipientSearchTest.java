package waypost.manage.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.campaign.Campaign;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.stop.StopListReader;
import waypost.core.storage.Item;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.kit.MemoryBackend;
import waypost.kit.traffic.TestLinks;
import waypost.management.access.Actor;
import waypost.management.access.Grant;
import waypost.management.access.Role;
import waypost.management.audit.AuditLog;
import waypost.management.brand.Brand;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignViews;
import waypost.management.job.FileOptions;
import waypost.management.job.Job;
import waypost.management.job.JobControl;
import waypost.management.job.JobFiles;
import waypost.management.job.JobMessages;
import waypost.management.job.JobPlan;
import waypost.management.job.JobProgress;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.job.JobStatus;
import waypost.management.job.ResultNotes;
import waypost.management.job.RowResult;
import waypost.management.job.ValueFilter;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkViews;
import waypost.management.url.ShortUrls;

class RecipientSearchTest {
    /** More chunks than one page may read, so the filters must spare most of them. */
    private static final int CHUNKS = 400;

    private static final int CHUNK_ROWS = 10;
    private static final PageRequest FIRST_PAGE = new PageRequest(10, null);

    private final MemoryBackend backend = new MemoryBackend();
    private final JobRepository jobs = new JobRepository(backend.tables, new AuditLog(backend.tables, backend.clock));
    private final JobFiles files = new JobFiles(backend.objects);
    private final Campaign campaign = TestLinks.campaign("brd_1", "cmp_1", null);
    private final ShortUrls shortUrls =
            new ShortUrls(backend.settings().sharedUrl(), backend.settings().sharedHosts());
    private final AuditLog audit = new AuditLog(backend.tables, backend.clock);
    private final StopListReader stops = new StopListReader(backend.tables, backend.clock, Duration.ZERO);
    private final CampaignRepository campaigns = new CampaignRepository(
            backend.tables, audit, new CampaignViews(backend.tables, stops, shortUrls, backend.clock));
    private final RecipientSearch search = new RecipientSearch(
            jobs,
            files,
            campaigns,
            new LinkRepository(backend.tables, audit, new LinkViews(backend.tables, stops, shortUrls, backend.clock)),
            shortUrls,
            new RecipientAudit(backend.tables, audit));
    private final Actor editor = new Actor(
            "key",
            Grant.of(Role.EDITOR),
            new Brand(
                    "brd_1", "Shop", List.of("*"), List.of(), ZoneId.of("UTC"), null, 1000, null, null, Instant.EPOCH));

    @Test
    void findsARecipientByAnyCellOrByTheLink() {
        storeFinishedJob();

        for (String value : List.of("c3", "(0987) 000-0003", urlOf(3))) {
            assertThat(search.find(editor, campaign, value, FIRST_PAGE).items())
                    .singleElement()
                    .satisfies(found -> {
                        assertThat(found.shortUrl()).isEqualTo(urlOf(3));
                        assertThat(found.row()).isEqualTo(5);
                        assertThat(found.values()).containsEntry("phone", "09870000003");
                    });
        }
        assertThat(search.find(editor, campaign, "nobody", FIRST_PAGE)).isEqualTo(new Page<>(List.of(), null));
    }

    /** The job's links have a host and a sender that the campaign no longer has. */
    @ParameterizedTest(name = "finished by an earlier release: {0}")
    @ValueSource(booleans = {true, false})
    void oneRequestFindsACodeOrAnotherSpellingOfANumber(boolean older) {
        storeFinishedJob();
        if (!older) {
            jobs.update("job_1", job -> job.with(ResultNotes.NONE));
        }
        Creation creation = new Creation("job_1:5", backend.clock.instant(), null, "job_1", null);
        Link link = Link.created(
                new LinkKey(campaign.domain(), new Code("code3")),
                "brd_1",
                creation,
                LinkSettings.builder().campaignId(campaign.id()).build());
        backend.tables.put(Item.of(link.key().storageKey(), link));

        for (String value : List.of("code3", "9870000003", "+91 98700 00003", "8760000003", "08760000003")) {
            Page<RecipientSearch.Recipient> page = search.find(editor, campaign, value, FIRST_PAGE);

            assertThat(page.items())
                    .as(value)
                    .extracting(RecipientSearch.Recipient::row)
                    .containsExactly(5L);
            assertThat(page.nextCursor()).as(value).isNull();
        }
    }

    @Test
    void aCampaignsLookUpCoversItsReminders() {
        storeFinishedJob();
        Campaign reminder = campaigns.add(
                new Campaign(
                        "cmp_2",
                        "brd_1",
                        campaign.domain(),
                        null,
                        campaign.placeholders(),
                        campaign.createdAt(),
                        campaign.settings(),
                        campaign.restrictions(),
                        1,
                        null,
                        null,
                        new Campaign.Follows("cmp_1", "cmp_1")),
                "key_1");
        storeFinishedJob("job_2", new JobSpec.Reminder(reminder.id()));

        Page<RecipientSearch.Recipient> first = search.find(editor, campaign, "C3", new PageRequest(1, null));
        Page<RecipientSearch.Recipient> second =
                search.find(editor, campaign, "C3", new PageRequest(1, first.nextCursor()));

        assertThat(first.items())
                .extracting(RecipientSearch.Recipient::campaignId)
                .containsExactly("cmp_2");
        assertThat(second.items())
                .extracting(RecipientSearch.Recipient::campaignId)
                .containsExactly("cmp_1");
        assertThat(search.find(editor, reminder, "C3", FIRST_PAGE).items()).isEqualTo(first.items());
    }

    private void storeFinishedJob() {
        backend.tables.put(Item.of(Campaign.storageKey(campaign.id()), campaign));
        storeFinishedJob("job_1", new JobSpec.Recipients(campaign.id(), false, null, null, null));
    }

    private void storeFinishedJob(String id, JobSpec spec) {
        int rows = CHUNKS * CHUNK_ROWS;
        new JobControl(jobs, files, new JobMessages(jobs, backend.queues), backend.clock)
                .create(id, "brd_1", "key_1", Grant.of(Role.EDITOR), spec, FileOptions.DEFAULT);
        Job job = jobs.update(
                id,
                made -> made.with(new JobPlan(
                                "folder",
                                CHUNKS,
                                rows,
                                rows,
                                JobPlan.Layout.of(List.of("customer_id", "phone", "mobile"), null),
                                List.of()))
                        .with(new JobProgress(CHUNKS, rows, rows, 0, List.of(), 0, Map.of(), 0, 0, 0))
                        .with(made.status().in(JobStatus.Phase.FINISHED, backend.clock.instant())));
        files.writeFilters(job, out -> {
            for (int chunk = 0; chunk < CHUNKS; chunk++) {
                List<RowResult> results = IntStream.range(chunk * CHUNK_ROWS, (chunk + 1) * CHUNK_ROWS)
                        .mapToObj(i -> new RowResult(
                                i + 2L,
                                List.of("C" + i, "0987%07d".formatted(i), "+91876%07d".formatted(i)),
                                urlOf(i),
                                null))
                        .toList();
                files.writeResults(job, chunk, results);
                ValueFilter.of(results).writeTo(new DataOutputStream(out));
            }
        });
    }

    private static String urlOf(int row) {
        return "https://old.example/OLD/code" + row;
    }
}
