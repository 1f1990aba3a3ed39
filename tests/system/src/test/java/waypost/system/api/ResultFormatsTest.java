package waypost.system.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.Uploads.column;
import static waypost.system.support.Uploads.customers;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** Results keep their files' names, suit Excel, and read back as they were written. */
class ResultFormatsTest {
    private static final String PEOPLE = """
        Customer ID,name,phone
        007,अनिल,09876543210
        C2,=1+1,+91 98765 43211
        34,"'@a, ""b"" _x0041_",+919876543212
        1-2,a\013b 😀,9876543213
        """;

    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand(Map.of("timeZone", "Asia/Kolkata"));
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());
    private final String campaign = uploads.campaign();
    private final String jobs = campaign + "/jobs";

    @ParameterizedTest
    @ValueSource(strings = {"csv", "excel-csv", "xlsx"})
    void aResultThatIsUploadedAgainGivesTheSameValues(String format) {
        byte[] first = download(uploads.run(jobs, Map.of("resultFormat", format), PEOPLE))
                .bytes();
        String other = uploads.campaign();

        Answer again = uploads.run(other + "/jobs", "{}", first);

        assertThat(again.number("created")).as(again::toString).isEqualTo(4);
        for (int row = 0; row < 4; row++) {
            Answer found = brand.get(
                    other + "/recipients?q=" + column(PEOPLE, "Customer ID").get(row));
            for (String name : List.of("Customer ID", "name", "phone")) {
                assertThat(found.text("items/0/values/" + name))
                        .isEqualTo(column(PEOPLE, name).get(row));
            }
        }
    }

    @Test
    void csvForExcelHasAMarkAndKeepsNumbersAsText() {
        String result = uploads.result(uploads.run(jobs, Map.of("resultFormat", "excel-csv"), PEOPLE));

        assertThat(result).startsWith("\ufeffCustomer ID,");
        assertThat(column(result, "phone")).startsWith("=\"09876543210\"", "=\"+91 98765 43211\"");
        assertThat(column(result, "name")).startsWith("अनिल", "'=1+1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "excel-csv", "xlsx"})
    void anExportOfLinksImportsWithItsTimesIntoABrandInAnotherZone(String format) {
        BrandClient from = waypost.newBrand(Map.of("timeZone", "America/New_York"));
        // The clocks go back, so the first two are both half past one. The last is midnight.
        List<String> expiries = List.of("2037-11-01T05:30:00Z", "2037-11-01T06:30:00Z", "2037-03-01T05:00:00Z");
        List<Answer> links = expiries.stream()
                .map(expiry -> from.create(Map.of(
                        "destination",
                        "https://shop.example/a",
                        "title",
                        "'+1' offer",
                        "expiresAt",
                        expiry,
                        "maxClicks",
                        123456789)))
                .toList();
        Answer export = from.post("/v1/exports", Map.of("resultFormat", format)).expect(201);
        byte[] file = download(new Uploads(from, waypost.anonymous()).awaitEnd("/v1/jobs/" + export.text("id")))
                .bytes();
        String domain = "go-" + Tokens.random(8).toLowerCase(Locale.ROOT) + ".example";
        brand.post("/v1/domains", Map.of("domain", domain)).expect(201);
        waypost.operator().post("/v1/admin/domains/" + domain + "/verify").expect(200);

        uploads.run("/v1/imports", Map.of("domain", domain), file);

        for (Answer link : links) {
            Answer moved = brand.get("/v1/links/" + link.text("code") + "?domain=" + domain)
                    .expect(200);
            for (String field : List.of("expiresAt", "title", "maxClicks")) {
                assertThat(moved.text(field)).isEqualTo(link.text(field));
            }
            assertThat(moved.text("createdAt"))
                    .startsWith(link.text("createdAt").substring(0, 19));
        }
    }

    @Test
    void whoTappedHasTimesInTheBrandsZoneAndNamesIt() {
        waypost.tap(column(uploads.result(uploads.run(jobs, "{}", customers(2))), "short_url")
                .getFirst());
        brand.awaitClicks("/v1/stats", 1);
        String id = brand.get(campaign).text("id");

        String plain = uploads.export(Map.of("type", "tapped", "campaignId", id));
        String excel = uploads.export(Map.of("type", "tapped", "campaignId", id, "resultFormat", "excel-csv"));

        Instant tap = Instant.parse(column(plain, "first_click_at").getFirst());
        assertThat(column(excel, "first_click_at"))
                .containsExactly(tap.plus(Duration.ofMinutes(330))
                        .toString()
                        .replace('T', ' ')
                        .replace("Z", ""));
        assertThat(column(excel, "time_zone")).containsExactly("Asia/Kolkata");
        assertThat(column(excel, "clicks")).containsExactly("1");
    }

    @Test
    void theDownloadIsNamedAfterTheFile() {
        String name = "..\\lists/दिवाली \"1\";.CSV.gz";
        Answer job = uploads.run(jobs, Map.of("fileName", name, "resultFormat", "xlsx"), customers(1));

        assertThat(brand.get(jobs).each("fileName")).containsExactly(name);
        assertThat(dispositionOf(job))
                .isEqualTo(
                        "attachment; filename*=UTF-8''" + URLEncoder.encode("दिवाली", UTF_8) + "%20_1_%3B-links.xlsx");
        assertThat(brand.post(jobs, Map.of("fileName", "a\r\nb")).expect(422).body())
                .contains("fileName");
        assertThat(brand.post("/v1/exports", Map.of("resultFormat", "xls"))
                        .expect(422)
                        .body())
                .contains("excel-csv");
    }

    @Test
    void aRemindersResultHasItsOwnNameAndFormat() {
        uploads.run(jobs, "{}", customers(2));

        Answer made = brand.post(campaign + "/reminders", Map.of("fileName", "again.csv", "resultFormat", "xlsx"))
                .expect(201);
        Answer job = uploads.awaitEnd("/v1/jobs/" + made.text("job/id"));

        assertThat(dispositionOf(job)).endsWith("''again.xlsx");
        assertThat(download(job).bytes()).startsWith('P', 'K');
    }

    /** The emulator does not send the header that an address asks S3 for. */
    private String dispositionOf(Answer job) {
        return Waypost.isOnAws()
                ? URLDecoder.decode(
                        job.text("resultUrl").replaceFirst(".*response-content-disposition=([^&]*).*", "$1"), UTF_8)
                : download(job).header("content-disposition");
    }

    private Answer download(Answer job) {
        assertThat(job.text("state")).as(job::toString).isEqualTo("done");
        return waypost.anonymous().get(job.text("resultUrl")).expect(200);
    }
}
