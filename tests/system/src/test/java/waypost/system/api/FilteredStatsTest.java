package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** A marketer's questions. {@code ReportSimulation} holds random ones to a model. */
class FilteredStatsTest {
    private static final String DESTINATION = "https://example.com/";

    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand(Map.of("timeZone", "Asia/Kolkata"));

    @Test
    void aTagCountsTheLinksThatHaveItNowInAnyCase() {
        String tagged = brand.create(Map.of("destination", DESTINATION, "tags", List.of("Sale", "sale", "sms")))
                .text("code");
        String plain = brand.shorten(DESTINATION);
        tap(tagged, tagged, plain);
        assertThat(ask("/v1/stats?tag=SALE").number("clicks")).isEqualTo(2);
        assertThat(ask("/v1/stats?groupBy=tag&format=csv").body()).isEqualTo("tag,clicks\nSale,2\nsms,2\nnone,1\n");

        waypost.clock().advance(Duration.ofMinutes(2));
        brand.patch("/v1/links/" + plain, Map.of("tags", List.of("sale"))).expect(200);

        assertThat(ask("/v1/stats?tag=SALE").number("clicks")).isEqualTo(3);
        assertThat(waypost.newBrand().get("/v1/stats?tag=sale").expect(200).number("clicks"))
                .isZero();
    }

    @Test
    void scansAreToldFromTapsInOneAnswerThatAddsUp() {
        String poster = brand.create(Map.of("destination", DESTINATION, "utm", Map.of("source", "print")))
                .text("code");
        String sms = brand.shorten(DESTINATION);
        tap(poster + "?_qr", poster + "?_qr", poster, sms + "?utm_source==1%2B1", sms, sms, sms);

        assertThat(ask("/v1/stats?breakdowns=channel,utmSource&format=csv").body())
                .isEqualTo(
                        "breakdown,key,clicks\nchannel,link,5\nchannel,qr,2\nutmSource,none,3\nutmSource,print,3\nutmSource,'=1+1,1\n");
        Answer scanned = ask("/v1/stats/links?channel=qr");
        assertThat(scanned.each("code")).containsExactly(poster);
        assertThat(scanned.number("items/0/clicks")).isEqualTo(2);
        assertThat(ask("/v1/links/" + poster + "/stats?channel=LINK&country=unknown")
                        .number("clicks"))
                .isEqualTo(1);
    }

    @Test
    void aWeekSoFarIsComparedWithTheSamePartOfTheWeekBefore() {
        Answer report = ask("/v1/stats?from=2026-03-09&to=2026-03-15T10:00:00%2B05:30&compare=previous");

        assertThat(List.of(report.text("previous/from"), report.text("previous/to")))
                .containsExactly("2026-03-01T18:30:00Z", "2026-03-08T04:30:00Z");
        assertThat(report.field("previous/series")).hasSameSizeAs(report.field("series"));
    }

    @Test
    void thePreviousPeriodHasTheSameFilters() {
        String code = brand.shorten(DESTINATION);
        Instant start = waypost.clock().instant().truncatedTo(ChronoUnit.MINUTES);
        tap(code + "?_qr", code + "?_qr", code);
        waypost.clock().advance(Duration.ofMinutes(7));
        tap(code + "?_qr");

        Answer report = ask("/v1/stats?channel=qr&interval=minute&compare=previous&from=%s&to=%s"
                .formatted(start.plusSeconds(300), start.plusSeconds(600)));

        assertThat(List.of(report.number("clicks"), report.number("previous/clicks")))
                .containsExactly(1L, 2L);
    }

    @Test
    void aSegmentNarrowsACampaignsRecipientsAndADeviceDoesNot() {
        Map<String, ?> request =
                Map.of("name", "Sale", "destination", DESTINATION + "?c={id}", "segments", List.of("Home City"));
        String id = brand.post("/v1/campaigns", request).expect(201).text("id");
        Uploads uploads = new Uploads(brand, waypost.anonymous());
        String stats = "/v1/campaigns/" + id + "/stats?";
        List<String> links = Uploads.column(
                uploads.result(uploads.run(
                        "/v1/campaigns/" + id + "/jobs", "{}", "id,Home City\n1,Pune\n2,Pune\n3,Goa\n4,Goa\n")),
                "short_url");
        tap(links.get(0), links.get(0), links.get(2), links.get(3));

        assertThat(rate(ask(stats + "segment=home_city:Pune"))).containsExactly("2", "2", "1", "0.5");
        assertThat(rate(ask(stats + "device=mobile"))).containsExactly("4", "4", "3", "0.75");
        assertThat(ask("/v1/stats?groupBy=campaign&segment=homecity:Goa")
                        .field("groups/0")
                        .toString())
                .contains(id, "\"clicks\":2", "\"name\":\"Sale\"");
        assertThat(brand.get(stats + "segment=tier:gold").expect(422).text("detail"))
                .contains("it has Home City");
        assertThat(ask("/v1/stats?segment=tier:gold").warnings()).containsExactly("no_such_segment");
        waypost.newBrand().get("/v1/stats?campaignId=" + id).expect(404);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "country=UK | country: use a two-letter ISO 3166 country code",
                "tag= | tag: use 1 to 200 characters",
                "device=phone | device: use one of mobile",
                "channel=sms | channel: use one of qr, link",
                "referrer=https://t.co/a | referrer: use a host alone",
                "rule=0 | rule: use a rule's number",
                "segment=city | segment: use NAME:VALUE",
                "tag=a%00b | tag: use no line breaks",
                "breakdowns=city,colour | breakdowns: use one of city",
                "compare=previous | compare: give 'from' too",
                "groupBy=city&breakdowns=os&format=csv | format: a CSV holds one table",
                "topLinks=101 | topLinks: use a number from 1 to 100"
            })
    void aBadQuestionNamesItsFault(String query, String detail) {
        assertThat(brand.get("/v1/stats?" + query).expect(422).text("detail")).startsWith(detail);
    }

    @Test
    void aFilterTakesTwentyValues() {
        ask("/v1/stats?" + "city=a&".repeat(20));
        assertThat(brand.get("/v1/stats?" + "city=a&".repeat(21)).expect(422).text("detail"))
                .contains("at most 20");
    }

    private void tap(String... links) {
        Stream.of(links).forEach(link -> waypost.tap(link).expect(302));
        waypost.drain();
    }

    private Answer ask(String target) {
        if (brand.get(target).status() == 202) {
            waypost.drain();
        }
        return brand.get(target).expect(200);
    }

    private static List<String> rate(Answer report) {
        return Stream.of("clicks", "recipients", "tapped", "clickRate")
                .map(report::text)
                .toList();
    }
}
