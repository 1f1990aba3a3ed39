package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.Uploads.column;
import static waypost.system.support.Uploads.customers;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** A campaign that knows its people by a column gives each of them one link, whatever the file. */
class KeyedCampaignsTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());
    private final String id = uploads.campaignWith(Map.of("keyColumn", "Phone"));
    private final String jobs = "/v1/campaigns/" + id + "/jobs";

    @Test
    void aCorrectedFileGivesEachPersonTheSameLinkAndSaysWhatDiffers() {
        List<String> first = links(uploads.run(jobs, "{}", customers(3)));
        brand.post("/v1/links/" + codeOf(first.get(2)) + "/deactivate").expect(200);
        String corrected = "phone,customer_id\n09870000001,C1\n09870000000,X0\n09870000007,C7\n09870000002,C2\n";

        Answer dryRun = uploads.run(jobs, Map.of("dryRun", true), corrected);
        Answer job = uploads.run(jobs, "{}", corrected);

        assertThat(List.of(job.number("created"), job.number("reused"), job.number("failed")))
                .containsExactly(1L, 3L, 0L);
        assertThat(links(job))
                .startsWith(first.get(1), first.get(0))
                .endsWith(first.get(2))
                .doesNotHaveDuplicates();
        assertThat(column(uploads.result(job), "warning"))
                .containsExactly(
                        "",
                        "the row's values differ from its existing link's, which keeps customer_id C0",
                        "",
                        "the existing link is stopped");
        assertThat(job.warnings()).containsExactly("values_differ", "reused_link_stopped");
        assertThat(waypost.tap(first.getFirst()).location()).endsWith("c=C0");
        assertThat(dryRun.number("reused")).isEqualTo(3);
        assertThat(dryRun.field("warnings")).isEqualTo(job.field("warnings"));
        assertThat(dryRun.text("sample/1/destination")).endsWith("c=C0");
    }

    @Test
    void spellingsThatCannotBeTwoPeopleAreOneKey() {
        Answer job = uploads.run(jobs, "{}", """
                customer_id,phone
                C1,+91 98765-43210
                C1,+919876543210
                C2,Anil@Example.com
                C2,anil@example.com
                C3,aB12
                C4,Ab12
                C5,007
                C6,7
                C6,7.0
                C7,
                """);

        List<String> links = links(job);
        assertThat(links.get(0)).isEqualTo(links.get(1));
        assertThat(links.get(2)).isEqualTo(links.get(3));
        assertThat(List.of(job.number("created"), job.number("reused"))).containsExactly(6L, 3L);
        assertThat(job.text("errors/0/error")).isEqualTo("Phone: the cell is empty");
        assertThat(job.warnings()).containsExactly("repeated_keys");
    }

    @Test
    void peopleWhoseKeyIsMissingShareNoLink() {
        Answer job = uploads.run(jobs, "{}", "customer_id,phone\nC0,0\nC1,N/A\nC2,N/A\nC3,-\nC4,null\n");

        assertThat(List.of(job.number("created"), job.number("failed"))).containsExactly(1L, 4L);
        assertThat(job.text("errors/0/error")).contains("N/A", "identifies nobody");
    }

    @Test
    void aDryRunShowsThatARepeatedKeyGetsTheFirstRowsLink() {
        String file = "customer_id,phone\nC1,5551\nC2,5551\nC1,5551\n";

        Answer dryRun = uploads.run(jobs, Map.of("dryRun", true), file);

        assertThat(dryRun.text("sample/1/destination")).endsWith("c=C1");
        assertThat(dryRun.warnings()).contains("values_differ");
        assertThat(dryRun.field("warnings"))
                .isEqualTo(uploads.run(jobs, "{}", file).field("warnings"));
    }

    @Test
    void aRowSaysThatItsLinkKeepsAnotherSegment() {
        String cut = "/v1/campaigns/" + uploads.campaignWith(Map.of("keyColumn", "phone", "segments", List.of("city")))
                + "/jobs";
        uploads.run(cut, "{}", "customer_id,phone,city\nC1,5551,Puen\nC2,5552,Goa\n");

        String result = uploads.result(uploads.run(cut, "{}", "customer_id,phone,city\nC1,5551,Pune\nC2,5552,Goa\n"));

        assertThat(column(result, "warning").getFirst()).contains("segments");
        assertThat(column(result, "warning").getLast()).isEmpty();
    }

    @Test
    void anotherCampaignGivesTheSameKeyAnotherLink() {
        String other = "/v1/campaigns/" + uploads.campaignWith(Map.of("keyColumn", "Phone")) + "/jobs";

        assertThat(links(uploads.run(other, "{}", customers(2))))
                .doesNotContainAnyElementsOf(links(uploads.run(jobs, "{}", customers(2))));
    }

    @Test
    void aFileWithoutTheKeyIsRefused() {
        Answer job = uploads.run(jobs, "{}", "customer_id,city\nC1,Goa\n");

        assertThat(job.text("problem/code")).isEqualTo("bad_header");
        assertThat(job.text("problem/detail")).contains("key", "Phone");
    }

    @Test
    void whoTappedListsEachPersonOnceWithTheirNewestRow() {
        Answer first = uploads.run(
                jobs, "{}", "customer_id,phone,city\nC0,1110,Goa\nC1,1111,Puen\nC2,1112,Agra\nC2,1112,Agra\n");
        Answer second = uploads.run(jobs, "{}", "customer_id,phone,city\nC1,1111,Pune\nC0,1110,Goa\nC3,1113,Leh\n");
        waypost.tap(links(first).getFirst());
        waypost.drain();

        assertThat(column(uploads.export(Map.of("type", "untapped", "campaignId", id)), "city"))
                .containsExactly("Agra", "Pune", "Leh");
        assertThat(column(uploads.export(Map.of("type", "tapped", "campaignId", id)), "clicks"))
                .containsExactly("1");
        assertThat(column(
                        uploads.export(Map.of("type", "untapped", "campaignId", id, "jobId", first.text("id"))),
                        "city"))
                .containsExactly("Puen", "Agra");

        brand.delete("/v1/jobs/" + first.text("id") + "/files").expect(204);
        assertThat(column(uploads.export(Map.of("type", "tapped", "campaignId", id)), "short_url"))
                .containsExactly(links(second).get(1));
    }

    @Test
    void aRecipientKeepsTheVariantThatTheResultNames() {
        String test =
                "/v1/campaigns/" + uploads.campaignWith(Map.of("keyColumn", "phone", "split", Uploads.split(50, 50)));
        Answer dryRun = uploads.run(test + "/jobs", Map.of("dryRun", true), customers(40));
        String result = uploads.result(uploads.run(test + "/jobs", "{}", customers(40)));
        List<String> variants = column(result, "variant");

        brand.patch(test, Map.of("split", Uploads.split(1, 99))).expect(200);
        waypost.outlastCaches();

        assertThat(variants).containsOnly("a", "b").isEqualTo(column(uploads.result(dryRun), "variant"));
        assertThat(column(uploads.result(uploads.run(test + "/jobs", "{}", customers(40))), "variant"))
                .isEqualTo(variants);
        for (int row = 0; row < 40; row++) {
            assertThat(waypost.tap(column(result, "short_url").get(row)).location())
                    .isEqualTo("https://shop.example/%s?c=C%d".formatted(variants.get(row), row));
        }
    }

    private List<String> links(Answer job) {
        return column(uploads.result(job), "short_url");
    }

    private static String codeOf(String link) {
        return link.substring(link.lastIndexOf('/') + 1);
    }
}
