package waypost.bulk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.link.Link;
import waypost.kit.SharedData;
import waypost.management.api.Warning;
import waypost.management.job.JobSpec;
import waypost.management.job.JobView;

/** A printed link survives the move, or the import says that it will not. */
class MovingInTest {
    private static final JobSpec.Import OWN = new JobSpec.Import(Shop.OWN_DOMAIN, false, null, null, null);
    private static final JobSpec.Import CHECK_OWN = new JobSpec.Import(Shop.OWN_DOMAIN, true, null, null, null);
    private static final JobSpec.Import ANY = new JobSpec.Import(null, false, null, null, null);
    private static final JobSpec.Import CHECK_ANY = new JobSpec.Import(null, true, null, null, null);
    private static final JobSpec.LinkExport EVERYTHING = new JobSpec.LinkExport(null, null, null);
    private static final String URL = "https://shop.example/";

    private final Shop shop = new Shop();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bitly-expiring.csv | Spring |            | 37 | 2025-04-18T18:30:00Z | 2025-03-18T18:30:00Z | domain_replaced expiry_passed
            kutt-protected.csv | Spring |            | 37 |                      | 2025-03-09T15:15:00Z | password_missing domain_replaced
            gogovsg.csv        |        | sms spring | 37 |                      | 2025-03-09T15:15:00Z |
            shortio.csv        | Spring | sms spring | 37 | 2030-01-01T00:00:00Z | 2025-03-09T15:15:00Z | domain_replaced
            rebrandly.csv      |        |            |    |                      | 2025-03-09T15:15:00Z | domain_replaced
            sink.json          |        |            |    |                      | 2025-03-09T15:15:00Z |
            """)
    void readsOtherShortenersSamples(
            String file, String title, String tags, Long clicks, Instant expiry, Instant created, String warnings)
            throws IOException {
        shop.allow(List.of("*"), null);

        JobView job = shop.run(OWN, Files.readString(SharedData.file("exports/" + file)));

        Link link = link("k4Tq2");
        assertThat(job.errors()).isEmpty();
        assertThat(link.settings().destination().url()).isEqualTo("https://example.com/a");
        assertThat(link.settings().title()).isEqualTo(title);
        assertThat(link.settings().tags()).isEqualTo(words(tags));
        assertThat(link.settings().expiresAt()).isEqualTo(expiry);
        assertThat(link.creation().earlierClicks()).isEqualTo(clicks);
        assertThat(link.creation().at()).isEqualTo(created);
        assertThat(shop.links()).allMatch(one -> one.restrictions().deactivated() != one.equals(link));
        assertThat(codesOf(job)).containsExactlyInAnyOrderElementsOf(words(warnings));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            status   | ACTIVE   | open
            status   | Paused   | stopped
            status   | archived | status: 'archived' is no known state
            state    | inaktiv  | state: 'inaktiv' is no known state
            state    | Banned   | a blocked link
            password | true     | stopped
            password | ******   | stopped
            password | NULL     | open
            active   | FALSE    | stopped
            active   | 1        | open
            active   | perhaps  | neither true nor false
            banned   | true     | stopped
            """)
    void onlyAKnownWordOpensALink(String column, String cell, String outcome) {
        JobView job = shop.run(OWN, "code,url," + column + "\nsale," + URL + "," + cell);

        assertThat(
                        job.failed() > 0
                                ? job.errors().getFirst().error()
                                : link("sale").restrictions().deactivated() ? "stopped" : "open")
                .contains(outcome);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            iOS target           | https://shop.example/ios        | a destination
            Spalte 9             | https://shop.example/other      | a destination
            Old back-halves      | spring                          | a code
            Link expires on      | 2030-01-01                      | an expiry
            meta                 | {"validUntil":"2030-01-01"}     | an expiry
            Passcode             | 4711                            | a password
            isPublished          | false                           | a state
            app                  | https://shop.example/app        | a destination
            long_url             | https://shop.example/other      | a destination
            isPublished          | true                            |
            archived             | false                           |
            meta                 | {"validUntil":null}             |
            path                 | last                            |
            Last modified        | 2030-01-01                      |
            """)
    void aColumnThatMayMatterIsNeverPassedOver(String column, String cell, String what) {
        String filler = IntStream.range(0, column.equals("app") ? 1 : 120)
                .mapToObj(i -> "c" + i + "\t" + URL + "\t\n")
                .collect(Collectors.joining());

        JobView job =
                shop.run(CHECK_OWN, "code\tdestination\t" + column + "\n" + filler + "last\t" + URL + "\t" + cell);

        assertThat(job.failed()).isZero();
        assertThat(job.warnings()).hasSize(what == null ? 0 : 1).allSatisfy(warning -> {
            assertThat(warning.code()).isEqualTo("column_unused");
            assertThat(warning.detail())
                    .contains("“" + column + "”", "1 row", what)
                    .doesNotContain(cell);
        });
    }

    @Test
    void noValueIsNoAddress() {
        JobView job = shop.run(OWN, """
                code,url,former_urls,custom_link,expires_at
                one,U,N/A,n/a,never
                two,U,#N/A,,
                three,U,and/or,,
                four,U,https://go.shop.example/SHOP/other,,
                five,U,https://go.shop.example/SHOP/five,,NULL
                N/A,U,,,
                """.replace(",U,", "," + URL + ","));

        assertThat(shop.result(job.id(), "error"))
                .satisfiesExactly(
                        error -> assertThat(error).isEmpty(),
                        error -> assertThat(error).contains("a formula failed"),
                        error -> assertThat(error).contains("'and/or' is no short link"),
                        error -> assertThat(error).contains("with this row's code"),
                        error -> assertThat(error).isEmpty(),
                        error -> assertThat(error).contains("needs a code"));
        assertThat(shop.links())
                .map(link -> link.key().code() + " " + link.settings().formerSenders())
                .containsExactlyInAnyOrder("one []", "five [SHOP]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://go.shop.example/menu.pdf?r=qr#top | menu.pdf
            go.shop.example/2026/review/              | 2026/review
            2026/review                               | 2026/review
            /2026/review                              | 2026/review
            menu.pdf                                  | menu.pdf
            GO.shop.example/%E0%A4%B8%E0%A5%87%E0%A4%B2 | सेल
            """)
    void aShortLinksWholePathIsItsCode(String shortLink, String code) {
        JobView job = shop.run(OWN, "link,url\n" + shortLink + "," + URL);

        assertThat(job.warnings()).isEmpty();
        assertThat(shop.links())
                .map(link -> link.key().code() + " " + link.settings().formerSenders())
                .containsExactly(code + " []");
    }

    @Test
    void codesThatDifferInCaseKeepTheirDestinationsThroughAnExport() {
        String file = "code,url\nSummerSale," + URL + "1\nsummersale," + URL + "2\nsummersale," + URL + "3\n";

        assertThat(shop.run(CHECK_OWN, file).wouldCreate()).isEqualTo(2);
        shop.run(OWN, file);
        Shop moved = new Shop();
        moved.run(ANY, shop.resultText(shop.run(EVERYTHING, "").id()));

        assertThat(moved.links())
                .map(link -> link.key().code() + " " + link.settings().destination())
                .containsExactlyInAnyOrder("SummerSale " + URL + "1", "summersale " + URL + "2");
    }

    @Test
    void saysWhichShortLinksWillNotLeadHere() {
        String row = "," + URL + "\n";

        assertThat(codesOf(shop.run(CHECK_OWN, "link,url\ngo.shop.example/a" + row)))
                .isEmpty();
        assertThat(codesOf(shop.run(CHECK_OWN, "link,url\nbit.ly/a" + row))).containsExactly("domain_replaced");
        assertThat(codesOf(shop.run(CHECK_OWN, "code,link,url\na,go.shop.example/x/y/a" + row)))
                .containsExactly("short_link_differs");
    }

    @ParameterizedTest
    @ValueSource(strings = {"link,url\nbit.ly/3xYz9Ab,", "shortCode,longUrl\naB3x9,", "code,url\nspring-menu.pdf,"})
    void aCodeThatTheSharedDomainRefusesIsSentToABrandedOne(String start) {
        JobView job = shop.run(CHECK_ANY, start + URL);

        assertThat(job.errors().getFirst().error()).contains("branded domain");
        assertThat(codesOf(job)).containsExactly("domain_needed");
    }

    @Test
    void aDryRunCountsLinksAndNotRows() {
        shop.run(OWN, "code,url\ntaken," + URL);
        String file = "Link,Custom Link,url\nbit.ly/a,\"bit.ly/b, bit.ly/c\",U\nbit.ly/d,bit.ly/taken,U\nbit.ly/e,,U\n"
                .replace(",U", "," + URL);

        assertThat(shop.run(CHECK_OWN, file).wouldCreate()).isEqualTo(5);
        assertThat(shop.run(OWN, file).created()).isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            25/12/2023       |            |            | 2024-01-31T18:30:00Z | day first
            12/25/23 7:00 PM |            |            | 2024-01-01T18:30:00Z | month first
                             | 25.12.2030 | 12/25/2023 | 2024-01-31T18:30:00Z | day first
                             |            | 12/25/2023 | 2024-01-01T18:30:00Z | month first
            25/12/2023       | 12/25/2030 |            |                      | do not settle it
            03/04/2023       |            |            |                      | do not settle it
            """)
    void theFilesOtherDatesSettleTheOrder(String created, String expires, String other, Instant time, String said) {
        String filler = IntStream.range(0, 120)
                .mapToObj(i -> "c" + i + "," + URL + ",2024-01-01,,\n")
                .collect(Collectors.joining());

        JobView job = shop.run(
                OWN,
                "code,url,created,expires,modified\nfirst," + URL + ",01/02/2024,,\n" + filler
                        + String.join(",", "last", URL, created, expires, other).replace("null", ""));

        if (time == null) {
            assertThat(job.errors().getFirst().error()).contains("01/02/2024", said);
        } else {
            assertThat(link("first").creation().at()).isEqualTo(time);
            assertThat(job.readAs()).contains(said);
        }
    }

    @Test
    void aResultWhoseFailedRowsWereMendedImportsTheRest() {
        JobView first = shop.run(OWN, "Link,url\ngo.shop.example/a," + URL + "\ngo.shop.example/b,oops\n");

        JobView second = shop.run(OWN, shop.resultText(first.id()).replace(",oops,", "," + URL + "b,"));

        assertThat(second.created()).isEqualTo(1);
        assertThat(second.warnings()).isEmpty();
        assertThat(shop.destinationOf("go.shop.example/b")).isEqualTo(URL + "b");
    }

    @Test
    void anExternalIdStaysWithItsFirstLinkAndCostsNoOtherItsAddress() {
        shop.run(OWN, "code,url,external_id\nold," + URL + ",held\n");
        String file = "code,url,external_id\na,U,new\nb,U,held\nc,U,new\nold,U,free\nd,U,\n".replace(",U", "," + URL);

        JobView checked = shop.run(CHECK_OWN, file);
        JobView job = shop.run(OWN, file);
        shop.run(OWN, "code,url,external_id\ne," + URL + ",free\n");

        assertThat(shop.links())
                .map(link -> link.key().code() + " " + link.settings().externalId())
                .containsExactlyInAnyOrder("old held", "a new", "b null", "c null", "d null", "e free");
        assertThat(shop.result(job.id(), "warning"))
                .map(String::isEmpty)
                .containsExactly(true, false, false, true, true);
        assertThat(codesOf(job)).containsExactly("external_id_dropped");
        assertThat(checked.warnings()).isEqualTo(job.warnings());
    }

    @Test
    void anExportsGeneratedCodesImportToTheSharedDomainAndReplaceNothing() {
        shop.run(shop.recipients(Shop.TEMPLATE), Shop.customers(12));
        String export = shop.resultText(shop.run(EVERYTHING, "").id());
        Shop moved = new Shop();

        JobView job = moved.run(ANY, export);
        moved.switchTo("brd_other");
        JobView byAnother = moved.run(ANY, export);

        assertThat(job.errors()).isEmpty();
        assertThat(moved.result(job.id(), "short_url"))
                .hasSize(12)
                .isEqualTo(moved.result(job.id(), "input_short_url"))
                .allSatisfy(url -> assertThat(moved.destinationOf(url)).isEqualTo(shop.destinationOf(url)));
        assertThat(moved.result(byAnother.id(), "error")).allMatch(error -> error.contains("already taken"));
        assertThat(moved.links()).allMatch(link -> link.brandId().equals("brd_shop"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"sale", "my-sale", "console", "xxsexxx"})
    void anExportGetsNoShortCodeThatWaypostWouldNotGenerate(String code) {
        assertThat(shop.run(ANY, "code,url,waypost_format\n" + code + "," + URL + ",1")
                        .failed())
                .isEqualTo(1);
    }

    @Test
    void aBrandAsksForOnlySoManyGeneratedCodesADay() {
        assertThat(shop.brand.requestsPerMinute()).isEqualTo(1000);
        assertThat(shop.run(CHECK_ANY, generated('A', 600)).wouldCreate()).isEqualTo(600);

        JobView refused = shop.run(CHECK_ANY, generated('B', 600));

        assertThat(refused.problem().code()).isEqualTo("too_many_generated_codes");
        assertThat(refused.processed()).isZero();
        assertThat(shop.run(ANY, generated('A', 600)).created()).isEqualTo(600);
        assertThat(shop.run(CHECK_OWN, generated('B', 600)).wouldCreate()).isEqualTo(600);
        shop.backend.clock.advance(Duration.ofDays(1));
        assertThat(shop.run(CHECK_ANY, generated('B', 600)).wouldCreate()).isEqualTo(600);
    }

    @ParameterizedTest
    @CsvSource({"a;b, a;b", "a|b;c, a b;c"})
    void aTagWithASemicolonInAnEarlierExportStaysWhole(String cell, String tags) {
        shop.run(OWN, "code,url,tags,waypost_format\nsale," + URL + "," + cell + ",1");

        assertThat(link("sale").settings().tags()).isEqualTo(words(tags));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            sms, "Delhi, NCR"       ~ sms/Delhi, NCR
            "a;b"; "5"" screen" , c ~ a;b/5" screen/c
            5" screen, 7" screen    ~ 5" screen/7" screen
            "quoted"                ~ "quoted"
            "a"|"b"                 ~ "a"/"b"
            """)
    void quotesKeepATypedTagWhole(String cell, String tags) {
        shop.run(OWN, exportWith("tags", cell));

        assertThat(link("sale").settings().tags()).containsExactly(tags.split("/"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            tags     ~ ["a"], extra           ~ not valid JSON
            tags     ~ ["a"],["b"]            ~ not valid JSON
            metadata ~ {"a":"1"}, {"b":"2"}   ~ not valid JSON
            metadata ~ {"a":"1","a":"2"}      ~ not valid JSON
            tags     ~ a|b, extra             ~ both '|' and ','
            """)
    void aCellThatWouldLoseWhatWasTypedIsRefused(String column, String cell, String cause) {
        JobView job = shop.run(OWN, exportWith(column, cell));

        assertThat(job.created()).isZero();
        assertThat(job.errors().toString()).contains(cause);
    }

    private static String exportWith(String column, String cell) {
        return "code,url,%s,waypost_format\nsale,%s,\"%s\",1".formatted(column, URL, cell.replace("\"", "\"\""));
    }

    @Test
    void jsonKeepsWhatOnlyItsLastObjectHasAndSaysThatThereIsMore() {
        JobView job = shop.run(OWN, """
                {"links": [{"slug": "a", "url": "U", "tags": [{"name": "print"}]},
                           {"slug": "b", "url": "U", "password": "x", "expiration": 4102444800, "apple": "U/ios"}],
                 "cursor": "next", "list_complete": false}""".replace("\"U", "\"https://shop.example"));

        assertThat(link("a").settings().tags()).containsExactly("print");
        assertThat(link("b").settings().expiresAt()).isEqualTo("2100-01-01T00:00:00Z");
        assertThat(link("b").restrictions().deactivated()).isTrue();
        assertThat(codesOf(job)).containsExactlyInAnyOrder("column_unused", "password_missing", "more_pages");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ["https://go.shop.example/one", "go.shop.example/t,wo"] | one t,wo
            "🎉"                                                    | 🎉
            "missing"                                               | missing
            """)
    void keepsEachCustomLink(String json, String codes) {
        JobView job = shop.run(OWN, "[{\"code\": \"a\", \"url\": \"" + URL + "\", \"custom_bitlinks\": " + json + "}]");

        assertThat(job.errors()).isEmpty();
        assertThat(shop.links())
                .map(link -> link.key().code().text())
                .containsExactlyInAnyOrderElementsOf(words("a " + codes));
    }

    @ParameterizedTest
    @CsvSource({"########, 1", "???, 1", "TBD, 1", "N/A, 0", "NULL, 0", "—, 0"})
    void anExpiryThatCannotBeReadIsNotTakenForNone(String cell, long failed) {
        assertThat(shop.run(OWN, "code,url,expires_at\nsale," + URL + "," + cell)
                        .failed())
                .isEqualTo(failed);
    }

    @ParameterizedTest
    @CsvSource({"100, cap_restarted", "99, cap_restarted", "'', cap_restarted", "0,"})
    void saysThatACapStartsAgain(String visits, String warnings) {
        JobView job = shop.run(OWN, "code,url,max_visits,visits\nsale," + URL + ",100," + visits);

        assertThat(codesOf(job)).isEqualTo(words(warnings));
    }

    private static String generated(char first, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "%cQ%dQ%dQ%d,%s,1\n".formatted(first, i / 100, i / 10 % 10, i % 10, URL))
                .collect(Collectors.joining("", "code,url,waypost_format\n", ""));
    }

    private Link link(String code) {
        return shop.link("go.shop.example/" + code);
    }

    private static List<String> codesOf(JobView job) {
        return job.warnings().stream().map(Warning::code).toList();
    }

    private static List<String> words(String text) {
        return text == null ? List.of() : List.of(text.split(" "));
    }
}
