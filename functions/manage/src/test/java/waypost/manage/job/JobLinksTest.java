package waypost.manage.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.campaign.Campaign;
import waypost.core.http.Problem;
import waypost.core.link.Link;
import waypost.core.stop.StopListReader;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Tokens;
import waypost.kit.MemoryBackend;
import waypost.kit.traffic.TestLinks;
import waypost.management.access.Grant;
import waypost.management.access.Role;
import waypost.management.audit.AuditLog;
import waypost.management.job.FileOptions;
import waypost.management.job.Job;
import waypost.management.job.JobControl;
import waypost.management.job.JobFiles;
import waypost.management.job.JobLinks;
import waypost.management.job.JobMessages;
import waypost.management.job.JobPlan;
import waypost.management.job.JobProgress;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.job.Manifests;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkRow;
import waypost.management.link.LinkViews;
import waypost.management.url.ShortUrls;

class JobLinksTest {
    private static final String BRAND = "brd_shop";

    private final MemoryBackend backend = new MemoryBackend();
    private final AuditLog audit = new AuditLog(backend.tables, backend.clock);
    private final JobRepository jobs = new JobRepository(backend.tables, audit);
    private final Manifests manifests = new Manifests(backend.objects);
    private final LinkViews views = new LinkViews(
            backend.tables,
            new StopListReader(backend.tables, backend.clock, Duration.ZERO),
            new ShortUrls(backend.settings().sharedUrl(), backend.settings().sharedHosts()),
            backend.clock);
    private final JobLinks links = new JobLinks(jobs, manifests, new LinkRepository(backend.tables, audit, views));
    private final Campaign campaign = TestLinks.campaign(BRAND, Tokens.id("cmp"), null);

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1000})
    void pagesThroughTheLinksOfSeveralFilesNewestFirst(int limit) {
        List<Link> made = new ArrayList<>(finishedJob('a', limit > 100 ? 700 : 23));
        made.addAll(finishedJob('b', 12));

        List<Link> listed = new ArrayList<>();
        String cursor = null;
        do {
            Page<Link> page = links.ofCampaign(BRAND, campaign.id(), new PageRequest(limit, cursor));
            listed.addAll(page.items());
            cursor = page.nextCursor();
        } while (cursor != null);

        assertThat(listed).isEqualTo(made.reversed());
        assertThat(links.ofCampaign("brd_other", campaign.id(), new PageRequest(limit, null))
                        .items())
                .isEmpty();
        assertThatThrownBy(() -> links.ofCampaign(BRAND, campaign.id(), new PageRequest(limit, "e30")))
                .isInstanceOf(Problem.class);
    }

    /** Stores its links in chunks of ten. */
    private List<Link> finishedJob(char codesStartWith, int rows) {
        backend.clock.advance(Duration.ofSeconds(1));
        Job job = new JobControl(
                        jobs, new JobFiles(backend.objects), new JobMessages(jobs, backend.queues), backend.clock)
                .create(
                        Tokens.id("job"),
                        BRAND,
                        "key",
                        Grant.of(Role.EDITOR),
                        new JobSpec.Recipients(campaign.id(), false, null, null, null),
                        FileOptions.DEFAULT);
        List<Link> made = IntStream.range(0, rows)
                .mapToObj(row -> TestLinks.personal(campaign, TestLinks.code(codesStartWith, row)))
                .toList();
        made.forEach(link -> backend.tables.put(link.toItem()));
        List<List<LinkRow>> chunks = IntStream.range(0, rows)
                .mapToObj(row -> LinkRow.inManifest(made.get(row), row + 2))
                .gather(Gatherers.windowFixed(10))
                .toList();
        IntStream.range(0, chunks.size()).forEach(chunk -> manifests.write(BRAND, job.id(), chunk, chunks.get(chunk)));
        jobs.update(
                job.id(),
                old -> old.with(new JobPlan(
                                "folder", chunks.size(), rows, rows, JobPlan.Layout.of(List.of(), null), List.of()))
                        .with(new JobProgress(chunks.size(), rows, rows, 0, List.of(), 0, Map.of(), 0, 0, 0)));
        return made;
    }
}
