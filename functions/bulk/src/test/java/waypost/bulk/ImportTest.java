package waypost.bulk;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.bulk.linkfile.ImportDates;
import waypost.bulk.linkfile.LinkColumn;
import waypost.core.http.Destination;
import waypost.core.json.Json;
import waypost.core.link.AppTargets;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.HostIndex;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkPreview;
import waypost.core.link.LinkSettings;
import waypost.core.link.PasswordHash;
import waypost.core.routing.Os;
import waypost.core.routing.Routing;
import waypost.core.routing.Rule;
import waypost.core.routing.Utm;
import waypost.core.routing.Variant;
import waypost.core.stop.Restrictions;
import waypost.core.storage.QueueName;
import waypost.core.storage.Task;
import waypost.kit.SharedData;
import waypost.management.abuse.Rescreening;
import waypost.management.job.JobSpec;
import waypost.management.job.JobView;
import waypost.management.url.FeedRepository;
import waypost.management.url.FeedStatus;

class ImportTest {
    private static final JobSpec.Import ONTO_OWN_DOMAIN = new JobSpec.Import(Shop.OWN_DOMAIN, false, null, null, null);
    private static final JobSpec.LinkExport EVERYTHING = new JobSpec.LinkExport(null, null, null);

    private final Shop shop = new Shop();

    @Test
    void theEarliestSynonymWinsWhereverItsColumnIs() {
        shop.run(ONTO_OWN_DOMAIN, """
                url,key,hits,long_url,keyword,clicks
                https://shop.example/loses,loses,1,https://shop.example/wins,wins,2
                """);

        assertThat(shop.links())
                .map(link -> link.key().code() + " " + link.settings().destination() + " "
                        + link.creation().earlierClicks())
                .containsExactly("wins https://shop.example/wins 2");
    }

    @ParameterizedTest
    @CsvSource({
        "active, WAHR, true",
        "active, 1, true",
        "active, FALSCH, false",
        "active, '', false",
        "Stopped, false, true"
    })
    void aLinkThatMayHaveBeenClosedDoesNotArriveOpen(String state, String hasPassword, boolean stopped) {
        shop.run(
                ONTO_OWN_DOMAIN,
                "code,destination,state,has_password\nsale,https://shop.example/," + state + "," + hasPassword + "\n");

        assertThat(shop.links()).map(link -> link.restrictions().deactivated()).containsExactly(stopped);
    }

    @Test
    void anExportStartsWithTheReleasedColumnsInTheirOrder() {
        assertThat(String.join(",", LinkColumn.exportHeader()))
                .startsWith("short_url,domain,code,destination,title,tags,created_at,earlier_clicks,state,expires_at,"
                        + "campaign_id,sender,max_clicks,has_password,routing,waypost_format");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '~', nullValues = "-", textBlock = """
            Bitly  ~ Link,Custom Link,Date created,Title,Destination URL,Engagements,Status ~ bit.ly/aB3,,2024-03-15 13:30:00 +0000 UTC,Sale,https://shop.example/a,"1,234",Active ~ Sale ~ -
            Dub    ~ Short link,Destination URL,Clicks,Created at ~ https://dub.sh/aB3,https://shop.example/a,1234,2024-03-15T13:30:00.000Z ~ - ~ -
            Shlink ~ createdAt,domain,shortCode,shortUrl,longUrl,title,tags,visits ~ 2024-03-15T14:30:00+01:00,,aB3,https://s.test/aB3,https://shop.example/a,Sale,x|y,1234 ~ Sale ~ x y
            YOURLS table  ~ keyword,url,title,timestamp,ip,clicks ~ aB3,https://shop.example/a,Sale,2024-03-15 19:00:00,192.0.2.1,1234 ~ Sale ~ -
            """)
    void keepsCodeTitleTagsDateAndClicks(String product, String header, String row, String title, String tags) {
        JobView job = shop.run(ONTO_OWN_DOMAIN, header + "\n" + row + "\n");

        assertThat(shop.result(job.id(), "short_url")).as(product).containsExactly("https://go.shop.example/aB3");
        Link link = shop.link("go.shop.example/aB3");
        assertThat(link.settings().destination().url()).isEqualTo("https://shop.example/a");
        assertThat(link.settings().title()).isEqualTo(title);
        assertThat(String.join(" ", link.settings().tags())).isEqualTo(requireNonNullElse(tags, ""));
        assertThat(link.creation().at()).isEqualTo("2024-03-15T13:30:00Z");
        assertThat(link.creation().earlierClicks()).isEqualTo(1234);
    }

    @Test
    void readsTheYourlsPluginsFile() {
        shop.run(ONTO_OWN_DOMAIN, "source,target,hits\r\n/ozh/,https://shop.example/a,7\r\n");

        assertThat(shop.link("go.shop.example/ozh").creation().earlierClicks()).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            120500 | 120500
            1,20,500 | 120500
            120.500 | 120500
            120500.0 | 120500
            1.2050E+05 | 120500
            12.5 |
            n/a |
            """)
    void readsClickTotalsHoweverTheyAreGrouped(String cell, Long clicks) {
        JobView job = shop.run(ONTO_OWN_DOMAIN, "code;url;Visits\na;https://shop.example/;" + cell);

        assertThat(shop.links().stream()
                        .map(link -> link.creation().earlierClicks())
                        .findFirst())
                .isEqualTo(Optional.ofNullable(clicks));
        assertThat(shop.result(job.id(), "error"))
                .containsExactly(clicks == null ? "Visits: '" + cell + "' is no whole number" : "");
    }

    @Test
    void knowsEveryPublishedHeader() throws IOException {
        assertThat(Files.readAllLines(SharedData.file("exports/headers.tsv")).stream()
                        .skip(1))
                .isNotEmpty()
                .allMatch(line -> LinkColumn.isHeader(List.of(line.split("\t")[1].split(","))));
    }

    @ParameterizedTest
    @CsvSource({"comma, 2", "semicolon, 3", "short-url, 1"})
    void importsShlinksSamples(String name, int links) throws IOException {
        shop.allow(List.of("*"), null);

        assertThat(shop.run(
                                ONTO_OWN_DOMAIN,
                                Files.readString(SharedData.file("exports/shlink-import-" + name + ".csv")))
                        .created())
                .isEqualTo(links);
    }

    @Test
    void bothOfABitlyRowsLinksResolveAndItsClicksCountOnce() {
        JobView job = shop.run(
                ONTO_OWN_DOMAIN,
                "Link,Custom Link,Destination URL,Engagements\nbit.ly/3xYz,bit.ly/Summer-Sale,https://shop.example/a,9\n");

        assertThat(shop.result(job.id(), "short_url"))
                .containsExactly("https://go.shop.example/3xYz https://go.shop.example/Summer-Sale");
        assertThat(shop.links())
                .extracting(link -> link.creation().earlierClicks())
                .containsExactlyInAnyOrder(null, 9L);
    }

    @Test
    void clashesAndUnservableCodesAreReportedByRowInADryRunToo() {
        shop.run(ONTO_OWN_DOMAIN, "code,url\nsummer-sale,https://shop.example/first\n");
        String file = "code,url\nSUMMER-SALE,U\nnew,U\n" + "a b,U\n".repeat(10) + "new,U2\nconsole,U\na?b,U\n,U\n";
        file = file.replace(",U", ",https://shop.example/u");

        JobView dry = shop.run(new JobSpec.Import(Shop.OWN_DOMAIN, true, null, null, null), file);
        assertThat(shop.links()).hasSize(1);
        JobView real = shop.run(ONTO_OWN_DOMAIN, file);

        assertThat(shop.result(real.id(), "error").stream().distinct())
                .satisfiesExactly(
                        error -> assertThat(error).contains("already taken"),
                        error -> assertThat(error).isEmpty(),
                        error -> assertThat(error).contains("'a b' cannot be served"),
                        error -> assertThat(error).contains("an earlier row"),
                        error -> assertThat(error).contains("reserved"),
                        error -> assertThat(error).contains("cannot be served"),
                        error -> assertThat(error).contains("needs a code"));
        assertThat(shop.result(dry.id(), "error")).isEqualTo(shop.result(real.id(), "error"));
        assertThat(shop.destinationOf("go.shop.example/summer-sale")).endsWith("/first");
        assertThat(shop.destinationOf("go.shop.example/new")).endsWith("/u");
    }

    @Test
    void withoutADomainEachLinkStaysOnTheBrandsOwnOrGoesToTheSharedOne() {
        JobView job = shop.run(new JobSpec.Import(null, false, null, null, null), """
                Short link,Destination URL
                https://go.shop.example/a,https://shop.example/
                https://dub.sh/long-enough,https://shop.example/
                https://dub.sh/short,https://shop.example/
                """);

        assertThat(shop.result(job.id(), "short_url"))
                .containsExactly("https://go.shop.example/a", "https://wp.example/long-enough", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-03-15                                                |     | 2024-03-14T18:30:00Z
            2024/03/15 19:00                                          |     | 2024-03-15T13:30:00Z
            2024-03-15 13:30:00 UTC                                   |     | 2024-03-15T13:30:00Z
            2024-03-15T13:30:00+0000                                  |     | 2024-03-15T13:30:00Z
            15.03.2024 19:00                                          |     | 2024-03-15T13:30:00Z
            3/15/24 7:00 PM                                           |     | 2024-03-15T13:30:00Z
            15 Mar 2024                                               |     | 2024-03-14T18:30:00Z
            Mar 15, 2024, 12:00 AM                                    |     | 2024-03-14T18:30:00Z
            Fri, 15 Mar 2024 13:30:00 GMT                             |     | 2024-03-15T13:30:00Z
            Fri Mar 15 2024 19:00:00 GMT+0530 (India Standard Time)   |     | 2024-03-15T13:30:00Z
            1710509400.0                                              |     | 2024-03-15T13:30:00Z
            1710509400250                                             |     | 2024-03-15T13:30:00.250Z
            01/02/2024                                                | DMY | 2024-01-31T18:30:00Z
            01/02/2024                                                | MDY | 2024-01-01T18:30:00Z
            """)
    void readsDates(String text, JobSpec.DateOrder order, Instant time) {
        assertThat(new ImportDates(ZoneId.of("Asia/Kolkata"), order).parse("date", text))
                .isEqualTo(time);
    }

    @ParameterizedTest
    @CsvSource({"01/02/2024, date order", "45366, no date", "2024-02-30, no date", "2024-03-15 13:30 EST, no date"})
    void guessesNoDate(String text, String advice) {
        assertThatThrownBy(() -> new ImportDates(ZoneOffset.UTC, null).parse("date", text))
                .hasMessageContaining(advice);
    }

    @Test
    void anExportHasEveryLinkAndImportsAgain() {
        shop.run(shop.recipients(Shop.TEMPLATE), Shop.customers(25));
        shop.run(ONTO_OWN_DOMAIN, "code,url,clicks,status\nold,https://shop.example/old,12,Deleted\n");
        Destination elsewhere = new Destination("https://shop.example/in");
        Routing routing = new Routing(
                307,
                false,
                new Utm("sms", null, null, null, null),
                List.of(new Rule(List.of("IN"), List.of(Os.IOS), List.of(), null, Instant.EPOCH, elsewhere)),
                List.of(new Variant("a", 1, elsewhere), new Variant("b", 2, elsewhere)),
                elsewhere);
        single(
                "rich",
                LinkSettings.builder()
                        .destination(elsewhere)
                        .sender("SHOP")
                        .expiresAt(Instant.parse("2030-01-01T00:00:00Z"))
                        .title("=1+1, \"x\"")
                        .tags(List.of("a|b", "-c", "d;e"))
                        .routing(routing)
                        .maxClicks(5L)
                        .folder("Print")
                        .externalId("order-7")
                        .metadata(Map.of("order", " 0042, \"rush\" "))
                        .preview(new LinkPreview("Sale", "Ends on Friday", "https://shop.example/sale.png"))
                        .app(new AppTargets(
                                new AppTargets.AndroidApp("https://shop.example/in", "example.shop"),
                                new AppTargets.IosApp("https://shop.example/in", null)))
                        .build(),
                Restrictions.NONE);
        single("gone", LinkSettings.to(elsewhere), Restrictions.NONE.asDeleted());
        single(
                "locked",
                LinkSettings.builder()
                        .destination(elsewhere)
                        .password(PasswordHash.of("x"))
                        .build(),
                Restrictions.NONE);

        JobView export = shop.run(EVERYTHING, "");
        Shop moved = new Shop();
        JobView imported = moved.run(ONTO_OWN_DOMAIN, shop.resultText(export.id()));
        JobView again = moved.run(EVERYTHING, "");

        assertThat(List.of(export.rows(), imported.created(), imported.failed()))
                .containsExactly(28L, 28L, 0L);
        assertThat(shop.result(export.id(), "title")).contains("'=1+1, \"x\"");
        for (String column : List.of(
                "code",
                "destination",
                "title",
                "tags",
                "created_at",
                "earlier_clicks",
                "expires_at",
                "sender",
                "routing")) {
            assertThat(moved.result(again.id(), column)).as(column).isEqualTo(shop.result(export.id(), column));
        }
        assertThat(moved.link("go.shop.example/rich").settings())
                .isEqualTo(shop.link("go.shop.example/rich").settings());
        assertThat(moved.links())
                .filteredOn(link -> link.restrictions().deactivated())
                .extracting(link -> link.key().code().text())
                .containsExactlyInAnyOrder("old", "locked");
    }

    @Test
    void aFallbackThatIsListedWhileTheJobRunsIsScreenedAndATakenCodeIsNot() {
        single("taken", LinkSettings.to(new Destination("https://shop.example/")), Restrictions.NONE);
        String row = ";https://shop.example/;{\"fallback\":\"https://old.shop.example/bad\"}\n";
        shop.start(ONTO_OWN_DOMAIN, "code;url;routing\nnew" + row + "taken" + row);
        shop.step(shop.worker);

        FeedRepository feeds = new FeedRepository(shop.backend.tables, shop.backend.objects);
        String digest = feeds.save("ours", new TreeMap<>(Map.of("old.shop.example/bad", "")));
        feeds.update(_ -> List.of(new FeedStatus("ours", digest, digest, 1, shop.backend.clock.instant(), null)));
        shop.backend.clock.advance(Duration.ofSeconds(5));
        shop.drain(shop.worker);

        HostIndex.Source imported =
                HostIndex.Source.of(shop.link("go.shop.example/new").key());
        assertThat(shop.backend
                        .tables
                        .queryAll(HostIndex.under("old.shop.example"))
                        .map(HostIndex::sourceOf))
                .filteredOn(source -> source.kind() == HostIndex.Kind.LINK)
                .containsExactly(imported);
        assertThat(shop.backend.queues.pending(QueueName.SCREENING))
                .contains(Json.write(Task.of(Rescreening.TASK, imported).forBrand(shop.brand.id())));
    }

    @Test
    void anExportCanBeNarrowedToACampaignOrToDates() {
        single("early", LinkSettings.to(new Destination("https://shop.example/")), Restrictions.NONE);
        JobSpec.Recipients first = shop.recipients(Shop.TEMPLATE);
        Instant firstAt = shop.run(first, Shop.customers(3)).createdAt();
        Instant secondAt =
                shop.run(shop.recipients(Shop.TEMPLATE), Shop.customers(5)).createdAt();

        assertThat(shop.run(new JobSpec.LinkExport(first.campaignId(), null, null), "")
                        .rows())
                .isEqualTo(3);
        assertThat(shop.run(new JobSpec.LinkExport(null, null, secondAt), "").rows())
                .isEqualTo(1 + 3);
        assertThat(shop.run(new JobSpec.LinkExport(null, firstAt, null), "").rows())
                .isEqualTo(3 + 5);
        assertThat(shop.resultText(shop.run(new JobSpec.LinkExport(null, null, Instant.EPOCH), "")
                        .id()))
                .hasLineCount(1);
    }

    private void single(String code, LinkSettings settings, Restrictions restrictions) {
        shop.backend.clock.advance(Duration.ofSeconds(1));
        Creation creation = new Creation(code, shop.backend.clock.instant(), "key", null, null);
        shop.backend.tables.put(new Link(
                        new LinkKey(Shop.OWN_DOMAIN, new Code(code)),
                        shop.brand.id(),
                        creation,
                        settings,
                        restrictions,
                        1,
                        null)
                .toItem());
    }
}
