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
import waypost.brand.Brand;
import waypost.campaign.Campaign;
import waypost.campaign.Template;
import waypost.domain.Site;
import waypost.job.Job;
import waypost.job.JobControl;
import waypost.job.JobFiles;
import waypost.job.JobView;
import waypost.job.Jobs;
import waypost.job.Manifests;
import waypost.job.Order;
import waypost.kit.MemoryHome;
import waypost.link.Domain;
import waypost.link.Link;
import waypost.link.LinkKey;
import waypost.link.Standing;
import waypost.office.Office;
import waypost.storage.Bucket;
import waypost.storage.Item;
import waypost.storage.QueueName;
import waypost.storage.Queues;
import waypost.storage.TableName;
import waypost.token.Tokens;

/** A brand in a memory home, and a worker that runs its jobs when told to. */
final class Shop {
    static final String TEMPLATE = "https://shop.example/sale?c={customer_id}";
    static final Domain OWN_DOMAIN = new Domain("go.shop.example");
    static final Tuning SMALL_CHUNKS = new Tuning(10, Tuning.STANDARD.codes(), Duration.ZERO);

    final MemoryHome home = new MemoryHome();
    final Office office = Office.open(home);
    final JobControl control = new JobControl(home);
    final Worker worker = new Worker(office, SMALL_CHUNKS);
    Brand brand;

    Shop() {
        allow(List.of("shop.example", "*.shop.example"), null);
        home.tables.put(Item.of(Site.storageKey(OWN_DOMAIN), new Site(OWN_DOMAIN, brand.id(), null, null, Map.of())));
    }

    void allow(List<String> hosts, Long linksPerMonth) {
        brand = new Brand(
                "brd_shop",
                "Shop",
                hosts,
                List.of(),
                ZoneId.of("Asia/Kolkata"),
                null,
                1000,
                linksPerMonth,
                null,
                Instant.EPOCH);
        home.tables.put(brand.toItem());
    }

    Campaign campaign(String url) {
        Template template = new Template(url);
        Instant now = home.clock.instant();
        Campaign.Plan plan = new Campaign.Plan("Sale", template, null, now.plus(Duration.ofDays(90)));
        return office.campaigns()
                .add(
                        new Campaign(
                                Tokens.id("cmp"),
                                brand.id(),
                                Domain.SHARED,
                                null,
                                template.placeholders(),
                                now,
                                plan,
                                Standing.GOOD,
                                1),
                        "key");
    }

    Order.Recipients recipients(String template) {
        return new Order.Recipients(campaign(template).id(), false, null, null, null);
    }

    static String customers(int rows) {
        return IntStream.range(0, rows)
                .mapToObj(i -> "C%d,0987%07d\n".formatted(i, i))
                .collect(Collectors.joining("", "customer_id,phone\n", ""));
    }

    /** Creates a job and, if it takes a file, uploads this and starts it. */
    Job start(Order order, String file) {
        home.clock.advance(Duration.ofSeconds(1));
        Job job = control.create(Tokens.id("job"), brand.id(), "key", order);
        if (!(order instanceof Order.FromFile)) {
            return job;
        }
        home.objects.put(Bucket.FILES, JobFiles.upload(job.id()), file.getBytes(UTF_8));
        return control.start(job.id(), "key");
    }

    JobView run(Order order, String file) {
        Job job = start(order, file);
        drain(worker);
        return view(job.id());
    }

    /** Delivers one message that is due, and says whether there was one. */
    boolean step(Worker by) {
        List<Queues.Message> due = home.queues.receive(QueueName.JOBS, 1, Duration.ofMinutes(15));
        due.stream().filter(by::handle).forEach(message -> home.queues.acknowledge(QueueName.JOBS, message));
        return !due.isEmpty();
    }

    void drain(Worker by) {
        while (!home.queues.pending(QueueName.JOBS).isEmpty()) {
            if (!step(by)) {
                home.clock.advance(Duration.ofSeconds(10));
            }
        }
    }

    JobView view(String jobId) {
        return JobView.of(new Jobs(home).require(jobId), home.clock.instant(), null, null);
    }

    String resultText(String jobId) {
        try (InputStream in =
                home.objects.open(Bucket.FILES, JobFiles.result(jobId)).orElseThrow()) {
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
        return home.tables.items(TableName.LINKS).stream()
                .filter(item -> item.key().partition().startsWith("link#")
                        && item.key().sort().equals("-"))
                .map(item -> item.read(Link.class))
                .toList();
    }

    Link link(String shortUrl) {
        return office.links()
                .find(office.shortUrls().parse("url", shortUrl).key().orElseThrow())
                .orElseThrow();
    }

    String destinationOf(String shortUrl) {
        return office.links().view(link(shortUrl)).destination();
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
                        .filter(link -> jobId.equals(link.birth().jobId()))
                        .map(Link::key))
                .containsExactlyInAnyOrderElementsOf(listed);
        assertThat(new Manifests(home.objects)
                        .entries(brand.id(), jobId)
                        .map(Manifests.Entry::key)
                        .toList())
                .isEqualTo(listed);
        assertThat(view(jobId).created()).isEqualTo(listed.size());
    }
}
