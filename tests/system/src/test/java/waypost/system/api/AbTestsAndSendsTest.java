package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.Uploads.column;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;

/** A campaign's report by variant, by segment and by send. */
class AbTestsAndSendsTest {
    private static final List<Map<String, ?>> SPLIT = List.of(
            Map.of("name", "a", "weight", 1, "destination", "https://shop.example/a"),
            Map.of("name", "b", "weight", 1, "destination", "https://shop.example/b"));

    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());
    private final String campaignId = brand.post(
                    "/v1/campaigns",
                    Map.of("name", "Sale", "destination", Uploads.TEMPLATE, "segments", List.of("city")))
            .expect(201)
            .text("id");
    private final String campaign = "/v1/campaigns/" + campaignId;

    @Test
    void aWinnerIsNamedAndStaysAfterTheSplitIsRemoved() {
        brand.patch(campaign, Map.of("split", SPLIT)).expect(200);
        String result = upload(Collections.nCopies(50, "Pune"));
        assertThat(stats("").text("test/verdict")).isEqualTo("There is no winner yet. Nobody has tapped.");
        List<String> variants = column(result, "variant");
        List<String> links = column(result, "short_url");
        IntStream.range(0, 50).filter(row -> variants.get(row).equals("b")).forEach(row -> waypost.tap(links.get(row)));
        waypost.drain();
        brand.patch(campaign, Map.of("split", List.of())).expect(200);

        Answer report = stats("groupBy=variant");

        int ofB = Collections.frequency(variants, "b");
        assertThat(report.text("test/winner")).isEqualTo("b");
        assertThat(report.field("groups/0/confidenceInterval/low").asDouble()).isBetween(0.6, 0.95);
        assertThat(stats("groupBy=variant&format=csv").body())
                .isEqualTo("variant,clicks,recipients,tapped,click_rate\nb,%d,%<d,%<d,1\na,0,%d,0,0\n"
                        .formatted(ofB, 50 - ofB));
        assertThat(shell("campaigns stats Sale")).contains("A/B test", "95% INTERVAL", "“b” wins");
    }

    @Test
    void aRecipientFromBeforeTheSplitCountsInTheVariantThatTheyWereSentTo() {
        List<String> links = column(upload(Collections.nCopies(10, "Pune")), "short_url");
        Map<String, ?> single = Map.of("campaignId", campaignId, "values", Map.of("customer_id", "S"));
        String early = brand.create(single).text("code");
        brand.patch(campaign, Map.of("split", SPLIT)).expect(200);
        waypost.outlastCaches();
        List<String> all = new ArrayList<>(links);
        all.addAll(List.of(early, brand.create(single).text("code")));

        Map<String, Long> sentTo = all.stream()
                .map(link -> waypost.tap(link).location().replaceAll(".*/", ""))
                .collect(Collectors.groupingBy(variant -> variant, Collectors.counting()));
        waypost.drain();

        assertThat(stats("").field("test/variants")).hasSize(2).allSatisfy(variant -> {
            long expected = sentTo.getOrDefault(variant.get("key").asText(), 0L);
            assertThat(variant.get("recipients").asLong()).isEqualTo(expected);
            assertThat(variant.get("tapped").asLong()).isEqualTo(expected);
        });
    }

    @Test
    void everyValueOfASegmentIsAGroupAndStaysText() {
        List<String> links = column(upload(List.of("Pune", "Pune", "=1+1", "x'); --", "")), "short_url");
        waypost.tap(links.getFirst());
        waypost.tap(links.getFirst());
        waypost.drain();

        assertThat(stats("groupBy=segment:City&format=csv").body()).isEqualTo("""
                City,clicks,recipients,tapped,click_rate
                Pune,2,2,1,0.5
                '=1+1,0,1,0,0
                unknown,0,1,0,0
                x'); --,0,1,0,0
                """);
        assertThat(shell("campaigns stats Sale --group-by segment:city"))
                .contains("1 of 5 recipients tapped: a click rate of 20.0%.")
                .containsPattern("Pune +2 +2 +1 +50.0%");
        assertThat(shell("campaigns list"))
                .containsPattern("DESTINATION +RECIPIENTS +TAPPED +CLICK RATE +ARCHIVED\n.* 5 +1 +20.0% +no");
    }

    @Test
    void sendsCountAPersonOnce() {
        List<String> first = column(upload(Collections.nCopies(4, "Pune")), "short_url");
        waypost.tap(first.get(0));
        waypost.drain();
        Answer reminder = brand.post(campaign + "/reminders", "{}").expect(201);
        List<String> second =
                column(uploads.result(uploads.awaitEnd("/v1/jobs/" + reminder.text("job/id"))), "short_url");
        // The second person taps both of their links.
        List.of(first.get(1), second.get(0), second.get(1)).forEach(waypost::tap);
        waypost.drain();

        Answer ofReminder = brand.get("/v1/campaigns/" + reminder.text("campaign/id") + "/stats");

        for (Answer report : List.of(stats(""), ofReminder)) {
            assertThat(report.field("sends"))
                    .map(send -> send.get("tapped") + " of " + send.get("recipients") + " adds " + send.get("added"))
                    .containsExactly("2 of 4 adds 2", "2 of 3 adds 1");
            assertThat(report.field("allSends/clickRate").asDouble()).isEqualTo(0.75);
        }
        assertThat(List.of(stats("").number("recipients"), ofReminder.number("recipients")))
                .containsExactly(4L, 3L);
        assertThat(shell("campaigns stats Sale")).contains("Over all sends, 3 of 4 recipients tapped");
    }

    private String upload(List<String> cities) {
        String file = IntStream.range(0, cities.size())
                .mapToObj(row -> "C" + row + "," + cities.get(row) + "\n")
                .collect(Collectors.joining("", "customer_id,city\n", ""));
        return uploads.result(uploads.run(campaign + "/jobs", "{}", file));
    }

    private Answer stats(String query) {
        return brand.get(campaign + "/stats?" + query).expect(200);
    }

    private String shell(String command) {
        return Shell.of(waypost, brand.key()).ok(command).out();
    }
}
