package waypost.bulk;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.json.Json;
import waypost.core.link.HostIndex;
import waypost.core.storage.Bucket;
import waypost.core.storage.Item;
import waypost.core.storage.QueueName;
import waypost.core.storage.TableName;
import waypost.core.storage.Task;
import waypost.management.job.Job;
import waypost.management.job.JobProgress;
import waypost.management.job.JobSpec;
import waypost.management.job.JobStatus;
import waypost.management.job.JobView;
import waypost.management.job.Manifests;
import waypost.management.webhook.BrandEvent;

class RecipientJobTest {
    private static final String FLAWED = """
            Customer ID,phone,note
            a&b /é,09876543210,=HYPERLINK(1)
            ,09876543211,
            C3,9.19877E+11,
            #N/A,09876543213,
            C5,+919876543210,-1
            """;

    private final Shop shop = new Shop();

    @Test
    void givesTheFileBackInOrderWithALinkOrAnErrorOnEachRow() {
        JobView job = shop.run(shop.recipients(Shop.TEMPLATE), FLAWED);

        assertThat(List.of(job.rows(), job.created(), job.failed())).containsExactly(5L, 2L, 3L);
        assertThat(job.state()).isEqualTo(JobStatus.State.DONE);
        assertThat(job.errors()).extracting(JobProgress.RowError::row).containsExactly(3L, 4L, 5L);
        assertThat(shop.resultText(job.id())).startsWith("Customer ID,phone,note,short_url,error\n");
        assertThat(shop.result(job.id(), "phone")).startsWith("09876543210").endsWith("+919876543210");
        assertThat(shop.result(job.id(), "note")).containsExactly("'=HYPERLINK(1)", "", "", "", "-1");
        assertThat(shop.result(job.id(), "error").get(1)).isEqualTo("customer_id: the cell is empty");
        assertThat(shop.destinationOf(shop.result(job.id(), "short_url").getFirst()))
                .isEqualTo("https://shop.example/sale?c=a%26b%20%2F%C3%A9");
    }

    @Test
    void otherColumnsAreStoredOnlyInTheJobsFiles() {
        JobView job = shop.run(shop.recipients(Shop.TEMPLATE), FLAWED);

        assertThat(Arrays.stream(TableName.values())
                        .flatMap(table -> shop.backend.tables.items(table).stream())
                        .map(Item::body))
                .isNotEmpty()
                .noneMatch(body -> body.contains("987654321"));
        assertThat(new Manifests(shop.backend.objects)
                        .entries(shop.brand.id(), job.id())
                        .map(entry -> entry.values().keySet()))
                .containsOnly(Set.of("customer_id"));
    }

    @Test
    void aDryRunReportsTheSameErrorsAndMakesNothing() {
        JobSpec.Recipients real = shop.recipients(Shop.TEMPLATE);
        JobView dry = shop.run(new JobSpec.Recipients(real.campaignId(), true, null, null, null), FLAWED);

        assertThat(shop.links()).isEmpty();
        assertThat(shop.backend.objects.list(Bucket.WAREHOUSE, "")).isEmpty();
        assertThat(dry.linkLength()).isEqualTo("https://wp.example/Ab3dE7k".length());
        assertThat(shop.result(dry.id(), "error"))
                .isEqualTo(shop.result(shop.run(real, FLAWED).id(), "error"));
    }

    @Test
    void aDestinationColumnPassesTheChecksAndIsFoundByItsHost() {
        JobView job = shop.run(shop.recipients(Shop.TEMPLATE), """
                phone,Destination
                1,https://a.shop.example/50%off?x=a|b
                2,https://shop.example.other.example/
                3,javascript:alert(1)
                4,https://go.shop.example/loop
                """);

        assertThat(shop.destinationOf(shop.result(job.id(), "short_url").getFirst()))
                .isEqualTo("https://a.shop.example/50%off?x=a|b");
        assertThat(job.errors()).extracting(JobProgress.RowError::row).containsExactly(3L, 4L, 5L);
        assertThat(shop.backend
                        .tables
                        .queryAll(HostIndex.under("a.shop.example"))
                        .map(HostIndex::sourceOf))
                .containsExactly(new HostIndex.Source(HostIndex.Kind.JOB, job.id()));
    }

    @Test
    void aDestinationColumnOfPlacesIsJustAColumn() {
        JobView job = shop.run(shop.recipients(Shop.TEMPLATE), "customer_id,destination\nC1,Goa\n");

        assertThat(shop.destinationOf(shop.result(job.id(), "short_url").getFirst()))
                .endsWith("c=C1");
    }

    @Test
    void aTemplateWithoutPlaceholdersGivesEveryRowALink() {
        JobView job = shop.run(shop.recipients("https://shop.example/"), "Diwali list\nname;phone\nRao, A;1\nLi;2\n");

        assertThat(shop.result(job.id(), "name")).containsExactly("Rao, A", "Li");
        assertThat(job.created()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://shop.example/{customer_id} | client,phone~C1,1             | no column for {customer_id}
            https://shop.example/{customer_id} | Customer ID,CUSTOMER-ID~C1,C2 | Columns 1 and 2
            https://shop.example/              | Al,09876543210~Bo,09876543211 | no header
            https://other.example/{id}         | id~1                          | not among the brand's
            """)
    void aFileThatIsWrongAsAWholeMakesNoLink(String template, String file, String cause) {
        JobView job = shop.run(shop.recipients(template), file.replace('~', '\n'));

        assertThat(job.state()).isEqualTo(JobStatus.State.FAILED);
        assertThat(job.resumable()).isFalse();
        assertThat(job.problem().detail()).contains(cause).doesNotContain("0987");
        assertThat(shop.links()).isEmpty();
    }

    @Test
    void aJobMustFitTheMonthsQuotaAndGivesBackWhatItDoesNotUse() {
        shop.allow(List.of("*"), 50L);
        JobSpec.Recipients spec = shop.recipients(Shop.TEMPLATE);
        Job cancelled = shop.start(spec, Shop.customers(40));
        shop.step(shop.worker);
        shop.step(shop.worker);
        shop.control.cancel(cancelled.id(), "key");
        shop.drain(shop.worker);

        assertThat(shop.run(spec, Shop.customers(41)).problem().code()).isEqualTo("quota_exceeded");
        assertThat(shop.run(spec, Shop.customers(40)).created()).isEqualTo(40);
        assertThat(shop.links()).hasSize(50);
    }

    @Test
    void announcesItsEnd() {
        JobView job = shop.run(shop.recipients(Shop.TEMPLATE), Shop.customers(25));

        assertThat(shop.backend.queues.pending(QueueName.DELIVERIES).stream()
                        .map(body -> Json.read(body, Task.class))
                        .filter(task -> task.type().equals(BrandEvent.TASK))
                        .map(task -> task.read(BrandEvent.class)))
                .singleElement()
                .satisfies(event -> {
                    assertThat(event.type()).isEqualTo("job.finished");
                    assertThat(event.data().path("id").asText()).isEqualTo(job.id());
                    assertThat(event.data().path("created").asInt()).isEqualTo(25);
                });
    }

    @Test
    void keysThatHaveLinksNeedNoQuota() {
        shop.allow(List.of("shop.example"), 40L);
        JobSpec keyed = shop.keyedRecipients(Shop.TEMPLATE, "phone");
        shop.run(keyed, Shop.customers(30));

        assertThat(shop.run(keyed, Shop.customers(41)).problem().code()).isEqualTo("quota_exceeded");
        assertThat(shop.run(keyed, Shop.customers(40)).created()).isEqualTo(10);
        assertThat(shop.run(keyed, Shop.customers(40)).reused()).isEqualTo(40);
    }

    @ParameterizedTest
    @ValueSource(strings = {"user:1001", "3 items", "Source: web", "Copyright Agency", "Confidential Records Ltd"})
    void aCustomerWhoseNameSoundsLikeAFooterGetsALink(String id) {
        JobView job = shop.run(
                shop.recipients(Shop.TEMPLATE), Shop.customers(2) + id + ",09871234567\nTotal: 3 customers,3\n");

        assertThat(job.created()).isEqualTo(3);
        assertThat(job.errors()).extracting(JobProgress.RowError::row).containsExactly(5L);
    }
}
