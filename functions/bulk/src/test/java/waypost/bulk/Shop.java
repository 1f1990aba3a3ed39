package waypost.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.CampaignSettings;
import waypost.core.campaign.CodeSeed;
import waypost.core.campaign.Template;
import waypost.core.domain.Domain;
import waypost.core.domain.Site;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.stop.Restrictions;
import waypost.core.stop.StopListReader;
import waypost.core.storage.Bucket;
import waypost.core.storage.Item;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.core.storage.TableName;
import waypost.core.storage.Tokens;
import waypost.kit.MemoryBackend;
import waypost.kit.traffic.TestLinks;
import waypost.management.access.Grant;
import waypost.management.access.Role;
import waypost.management.audit.AuditLog;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;
import waypost.management.campaign.CampaignRepository;
import waypost.management.campaign.CampaignViews;
import waypost.management.job.FileOptions;
import waypost.management.job.Job;
import waypost.management.job.JobControl;
import waypost.management.job.JobFiles;
import waypost.management.job.JobMessages;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.job.JobView;
import waypost.management.job.Manifests;
import waypost.management.link.LinkRepository;
import waypost.management.link.LinkRow;
import waypost.management.link.LinkViews;
import waypost.management.link.WordFilter;
import waypost.management.url.ShortUrls;

/** A brand in a memory home, and a worker that runs its jobs when told to. */
public final class Shop {
    public static final String TEMPLATE = "https://shop.example/sale?c={customer_id}";
    static final Domain OWN_DOMAIN = new Domain("go.shop.example");
    static final Tuning SMALL_CHUNKS = new Tuning(10, Tuning.STANDARD.codes(), Duration.ZERO, 2);

    final MemoryBackend backend = new MemoryBackend();
    final ShortUrls shortUrls =
            new ShortUrls(backend.settings().sharedUrl(), backend.settings().sharedHosts());
    private final AuditLog audit = new AuditLog(backend.tables, backend.clock);
    private final StopListReader stops = new StopListReader(backend.tables, backend.clock, Duration.ZERO);
    private final LinkViews views = new LinkViews(backend.tables, stops, shortUrls, backend.clock);
    private final LinkRepository linkRepository = new LinkRepository(backend.tables, audit, views);
    final CampaignRepository campaigns = new CampaignRepository(
            backend.tables, audit, new CampaignViews(backend.tables, stops, shortUrls, backend.clock));
    final JobRepository jobs = new JobRepository(backend.tables, audit);
    final JobFiles files = new JobFiles(backend.objects);
    final JobControl control = new JobControl(jobs, files, new JobMessages(jobs, backend.queues), backend.clock);
    final JobWorker worker = BulkWiring.worker(backend, SMALL_CHUNKS);
    Brand brand;

    public Shop() {
        allow(List.of("shop.example", "*.shop.example"), null);
        backend.tables.put(
                Item.of(Site.storageKey(OWN_DOMAIN), new Site(OWN_DOMAIN, brand.id(), null, null, Map.of())));
    }

    void allow(List<String> hosts, Long linksPerMonth) {
        storeBrand("brd_shop", hosts, linksPerMonth);
    }

    /** Later campaigns and jobs are another brand's. */
    void switchTo(String brandId) {
        storeBrand(brandId, List.of("shop.example"), null);
    }

    private void storeBrand(String id, List<String> hosts, Long linksPerMonth) {
        brand = new Brand(
                id,
                "Shop",
                hosts,
                List.of(),
                ZoneId.of("Asia/Kolkata"),
                null,
                1000,
                linksPerMonth,
                null,
                Instant.EPOCH);
        BrandRepository brands = new BrandRepository(backend.tables);
        backend.tables.write(
                brands.find(id).isEmpty() ? brands.insert(brand) : brands.replace(brands.requireVersioned(id), brand));
    }

    public Campaign campaign(String url) {
        Template template = new Template(url);
        Instant now = backend.clock.instant();
        CampaignSettings settings = TestLinks.settings("Sale", template, now.plus(Duration.ofDays(90)));
        return campaigns.add(
                new Campaign(
                        Tokens.id("cmp"),
                        brand.id(),
                        Domain.SHARED,
                        null,
                        template.placeholders(),
                        now,
                        settings,
                        Restrictions.NONE,
                        1),
                "key");
    }

    /** Jobs for a campaign that knows its people by a column. */
    JobSpec.Recipients keyedRecipients(String template, String keyColumn) {
        Campaign plain = campaign(template);
        CampaignSettings settings = new CampaignSettings(
                "Sale", plain.settings().destination(), null, null, null, keyColumn, List.of(), null, false);
        backend.tables.put(new Campaign(
                        plain.id(),
                        brand.id(),
                        Domain.SHARED,
                        null,
                        plain.placeholders(),
                        plain.createdAt(),
                        settings,
                        Restrictions.NONE,
                        1,
                        new CodeSeed("the campaign's secret", WordFilter.VERSION),
                        null,
                        null)
                .toItem());
        return new JobSpec.Recipients(plain.id(), false, null, null, null);
    }

    JobSpec.Recipients recipients(String template) {
        return new JobSpec.Recipients(campaign(template).id(), false, null, null, null);
    }

    static String customers(int rows) {
        return IntStream.range(0, rows)
                .mapToObj(i -> "C%d,0987%07d\n".formatted(i, i))
                .collect(Collectors.joining("", "customer_id,phone\n", ""));
    }

    /** Creates a job and, if it takes a file, uploads this and starts it. */
    Job start(JobSpec spec, String file) {
        backend.clock.advance(Duration.ofSeconds(1));
        Job job = control.create(Tokens.id("job"), brand.id(), "key", Grant.of(Role.EDITOR), spec, FileOptions.DEFAULT);
        if (!(spec instanceof JobSpec.FromFile)) {
            return job;
        }
        backend.objects.put(Bucket.FILES, JobFiles.upload(job.id()), file.getBytes(UTF_8));
        return control.start(job.id(), "key");
    }

    public JobView run(JobSpec spec, String file) {
        Job job = start(spec, file);
        drain(worker);
        return view(job.id());
    }

    /** Delivers one message that is due, and says whether there was one. */
    boolean step(JobWorker by) {
        for (QueueName queue : List.of(QueueName.SMALL_JOBS, QueueName.JOBS)) {
            List<Queues.Message> due = backend.queues.receive(queue, 1, Duration.ofMinutes(15));
            due.stream().filter(by::handle).forEach(message -> backend.queues.acknowledge(queue, message));
            if (!due.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    List<String> pendingSteps() {
        return backend.queues.pending(QueueName.SMALL_JOBS, QueueName.JOBS);
    }

    void drain(JobWorker by) {
        while (!pendingSteps().isEmpty()) {
            if (!step(by)) {
                backend.clock.advance(Duration.ofSeconds(10));
            }
        }
    }

    JobView view(String jobId) {
        return JobView.of(
                jobs.require(jobId),
                backend.clock.instant(),
                JobView.Quotes.ROW_ERRORS,
                null,
                null,
                null,
                List.of(),
                List.of(),
                List.of());
    }

    String resultText(String jobId) {
        try (InputStream in = backend.objects
                .open(Bucket.FILES, JobFiles.result(jobs.require(jobId)))
                .orElseThrow()) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One column of a result. */
    List<String> result(String jobId, String column) {
        return CsvReader.builder().ofNamedCsvRecord(resultText(jobId)).stream()
                .map(row -> row.getField(column))
                .toList();
    }

    List<Link> links() {
        return backend.tables.items(TableName.LINKS).stream()
                .filter(item -> item.key().partition().startsWith("link#")
                        && item.key().sort().equals("-"))
                .map(item -> item.read(Link.class))
                .toList();
    }

    Link link(String shortUrl) {
        return linkRepository
                .find(shortUrls.parse("url", shortUrl).key().orElseThrow())
                .orElseThrow();
    }

    String destinationOf(String shortUrl) {
        return views.of(link(shortUrl)).destination();
    }

    /** For a job on {@link #customers}: the table, the result, the manifest and the count name the same links. */
    void assertOneLinkForEachRowThatHasOne(String jobId, int rows) {
        List<String> urls = result(jobId, "short_url");
        assertThat(urls).hasSize(rows);
        for (int i = 0; i < rows; i++) {
            if (!urls.get(i).isEmpty()) {
                assertThat(destinationOf(urls.get(i))).isEqualTo(TEMPLATE.replace("{customer_id}", "C" + i));
            }
        }
        List<LinkKey> listed = urls.stream()
                .filter(url -> !url.isEmpty())
                .map(url -> link(url).key())
                .toList();
        assertThat(links().stream()
                        .filter(link -> jobId.equals(link.creation().jobId()))
                        .map(Link::key))
                .containsExactlyInAnyOrderElementsOf(listed);
        assertThat(new Manifests(backend.objects)
                        .entries(brand.id(), jobId)
                        .map(LinkRow::key)
                        .toList())
                .isEqualTo(listed);
        assertThat(view(jobId).created()).isEqualTo(listed.size());
    }
}
