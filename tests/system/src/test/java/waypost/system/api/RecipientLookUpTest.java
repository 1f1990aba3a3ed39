package waypost.system.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.Uploads.column;
import static waypost.system.support.Uploads.customers;

import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** Finding a recipient by what a support desk is told. */
class RecipientLookUpTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand(Map.of("timeZone", "Asia/Kolkata"));
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());
    private final String campaign = uploads.campaign();
    private final String jobs = campaign + "/jobs";

    @Test
    void aLinkIsFoundHoweverItIsQuotedAlsoAmongTheCampaignsLinks() {
        String link = column(uploads.result(uploads.run(jobs, "{}", customers(3))), "short_url")
                .get(1);
        String code = link.substring(link.lastIndexOf('/') + 1);
        String bare = link.replaceFirst("^\\w+://", "");
        String links = "/v1/links?campaignId=" + brand.get(campaign).text("id") + "&q=";

        for (String text : List.of(
                code, code + ".", bare, "(" + link + ").", bare.replace(code, "SHOPCO/" + code), "SHOPCO/" + code)) {
            assertThat(find(text).each("shortUrl")).as(text).containsExactly(link);
            assertThat(brand.get(links + URLEncoder.encode(text, UTF_8)).each("shortUrl"))
                    .as(text)
                    .containsExactly(link);
        }
        assertThat(find("Our sale is on: " + link + " Reply STOP").each("shortUrl"))
                .containsExactly(link);
        assertThat(find("other.example/" + code).each("shortUrl")).isEmpty();
        assertThat(brand.get(links + code + "&state=deleted").each("shortUrl")).isEmpty();
        assertThat(waypost.newBrand().get(links + code).each("shortUrl")).isEmpty();
    }

    @Test
    void aPhoneNumberIsFoundInAnySpellingButNotInAnotherCountry() {
        uploads.run(jobs, "{}", """
        Customer ID,phone
        A,9876543210
        B,09876543210
        C,+91 98765 43210
        D,919876543210
        E,0091-9876543210
        F,+44 (0)9876 543210
        G,8876543210
        """);

        for (String text : List.of("9876543210", "098765 43210")) {
            assertThat(find(text).each("row")).as(text).containsExactlyInAnyOrder("2", "3", "4", "5", "6", "7");
        }
        for (String text : List.of("+919876543210", "919876543210", "00919876543210")) {
            assertThat(find(text).each("row")).as(text).containsExactlyInAnyOrder("2", "3", "4", "5", "6");
        }
        assertThat(find("876543210").each("row")).isEmpty();
    }

    @Test
    void aReusedLinkIsFoundInEachFileWithItsVariant() {
        List<Map<String, Object>> split = Stream.of("a", "b")
                .map(name -> Map.<String, Object>of(
                        "name", name, "weight", 50, "destination", Uploads.TEMPLATE + "&v=" + name))
                .toList();
        brand.patch(campaign, Map.of("keyColumn", "Customer ID", "split", split))
                .expect(200);
        String first = uploads.result(uploads.run(jobs, "{}", customers(2)));
        uploads.run(jobs, "{}", customers(3));
        String link = column(first, "short_url").getFirst();

        Answer found = find(link.substring(link.lastIndexOf('/') + 1));

        assertThat(found.each("shortUrl")).containsExactly(link, link);
        assertThat(found.each("variant")).containsOnly(column(first, "variant").getFirst());
    }

    private Answer find(String text) {
        return brand.get(campaign + "/recipients?q=" + URLEncoder.encode(text, UTF_8))
                .expect(200);
    }
}
