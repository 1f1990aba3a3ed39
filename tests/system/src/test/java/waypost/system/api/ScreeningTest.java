package waypost.system.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.http.Percent;
import waypost.core.json.Json;
import waypost.core.storage.Secrets;
import waypost.core.storage.Tokens;
import waypost.kit.Loopback;
import waypost.system.support.Answer;
import waypost.system.support.Await;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** Feeds and Web Risk, both played by a server on loopback. */
class ScreeningTest {
    private static final String FILLER = IntStream.range(0, 20)
            .mapToObj(i -> "https://filler.example/" + i + "\n")
            .collect(Collectors.joining());

    private static Waypost waypost;
    private static HttpServer server;
    private static volatile Function<HttpExchange, String> answer;

    private final BrandClient brand = waypost.newBrand();
    private final String name = Tokens.random(10).toLowerCase(Locale.ROOT);
    private final String host = name + ".example";

    @BeforeAll
    static void start() throws IOException {
        waypost = Waypost.fresh();
        server = Loopback.httpServer();
        server.createContext("/", exchange -> {
            String body = answer.apply(exchange);
            byte[] bytes = requireNonNullElse(body, "Down").getBytes(UTF_8);
            exchange.sendResponseHeaders(
                    body == null ? 503 : 200,
                    bytes.length == 0 ? -1 : bytes.length + (body != null && body.endsWith("…") ? 100 : 0));
            exchange.getResponseBody().write(bytes);
            exchange.close();
        });
        server.start();
    }

    @AfterAll
    static void stop() {
        waypost.close();
        server.stop(0);
    }

    private static String address() {
        return Loopback.url(server) + "/secret-key/list";
    }

    private void publish(String format, String list) {
        answer = _ -> list;
        waypost.setSecret(
                Secrets.Name.FEEDS,
                Json.write(Map.of("feeds", List.of(Map.of("name", name, "url", address(), "format", format)))));
        refresh();
    }

    private static void refresh() {
        waypost.run("refresh-feeds");
        waypost.outlastCaches();
    }

    /** With the refresh before it, this moves the clock by 32 of the 60 seconds that are promised. */
    private static void sweep() {
        if (Waypost.isOnAws()) {
            // The emulator's queue keeps its own time.
            Instant due = Instant.now().plusSeconds(6);
            Await.until(Instant::now, due::isBefore);
        }
        waypost.drain();
        waypost.outlastCaches();
    }

    private Answer attempt(String destination) {
        return brand.post("/v1/links", Map.of("destination", destination));
    }

    @ParameterizedTest(name = "listed before the edit: {0}")
    @ValueSource(booleans = {true, false})
    void aListedPageIsFoundWhereACampaignsRoutingAndALinksValuesMakeIt(boolean listedFirst) {
        Uploads uploads = new Uploads(brand, waypost.anonymous());
        String campaign = uploads.campaign();
        String id = brand.get(campaign).text("id");
        List<String> byJob = Uploads.column(
                uploads.result(uploads.run(campaign + "/jobs", Map.of(), "customer_id\n1\n2\n")), "short_url");
        String single = brand.create(Map.of("campaignId", id, "values", Map.of("customer_id", "3")))
                .text("code");
        String apart = brand.create(Map.of(
                        "campaignId", id, "destination", "https://example.com/", "values", Map.of("customer_id", "4")))
                .text("code");
        String list = "https://%1$s/rule/1\nhttps://%1$s/rule/3\nhttps://%1$s/over/4\n".formatted(host) + FILLER;
        if (listedFirst) {
            publish("urls", list);
            sweep();
        }

        brand.patch(
                        campaign,
                        Map.of(
                                "rules",
                                List.of(Map.of(
                                        "os",
                                        List.of("ios"),
                                        "destination",
                                        "https://" + host + "/rule/{customer_id}")),
                                "fallback",
                                "https://" + host + "/over/{customer_id}"))
                .expect(200);
        if (!listedFirst) {
            publish("urls", list);
        }
        sweep();

        List.of(byJob.getFirst(), single, apart)
                .forEach(link -> waypost.tap(link).expect(403));
        waypost.tap(byJob.getLast()).expect(302);
    }

    @Test
    void aListedPageStopsItsLinksAndLeavesTheRestOfItsHost() {
        String bad = "https://" + host + "/u/42/login";
        String direct = brand.shorten(bad + "?from=sms");
        String byRule = brand.create(Map.of(
                        "destination",
                        "https://example.com/",
                        "rules",
                        List.of(Map.of("os", List.of("ios"), "destination", bad))))
                .text("code");
        String neighbour = brand.shorten("https://" + host + "/u/43/login");

        publish("urlhaus", """
                # id,dateadded,url,url_status,last_online,threat,tags,urlhaus_link,reporter
                "1","2026-03-01 10:00:00","%s","online","2026-03-01 10:00:00","malware_download","exe,zip","https://feed.example/1","someone"
                """.formatted(bad));
        sweep();

        assertThat(waypost.tap(direct).expect(403).body()).contains("malware download");
        waypost.tap(byRule).expect(403);
        waypost.tap(neighbour).expect(302);
        Answer hold = brand.get("/v1/links/" + direct + "/hold");
        assertThat(hold.text("block/evidence/source")).isEqualTo(name);
        assertThat(hold.text("block/evidence/entry")).isEqualTo(host + "/u/42/login");
        assertThat(attempt(bad).expect(422).text("code")).isEqualTo("destination_unsafe");
        brand.patch("/v1/links/" + neighbour, Map.of("fallback", bad)).expect(422);
    }

    @Test
    void aPageThatManyRowsLeadToGetsOneBlockWhichOwnersSeeAndTheOperatorLifts() {
        Uploads uploads = new Uploads(brand, waypost.anonymous());
        String rows = IntStream.range(0, 30)
                .mapToObj(i -> "%s-%d,https://%s/%s?c=%2$d\n".formatted(name, i, host, i == 0 ? "good" : "bad"))
                .collect(Collectors.joining("", "code,url\n", ""));
        uploads.run("/v1/imports", Map.of(), rows);
        waypost.drain();

        publish("openphish", "https://" + host + "/bad\n");
        sweep();

        waypost.tap(name + "-0").expect(302);
        assertThat(waypost.tap(name + "-29").expect(403).body()).contains("phishing");
        assertThat(brand.get("/v1/links/" + name + "-29").text("state")).isEqualTo("blocked");
        Answer hold = brand.get("/v1/links/" + name + "-1/hold");
        assertThat(hold.text("block/scope")).isEqualTo("page");
        assertThat(hold.text("block/target")).isEqualTo(host + "/bad");
        assertThat(hold.text("block/evidence/source")).isEqualTo(name);

        waypost.operator().delete("/v1/admin/blocks/" + hold.text("block/id")).expect(204);
        sweep();
        waypost.tap(name + "-29").expect(302);
    }

    @ParameterizedTest
    @CsvSource({"page, urls, /a", "host, hosts, ''"})
    void anEntryThatTheOperatorsBlockHidIsSweptWhenThatIsLifted(String scope, String format, String page) {
        String code = brand.shorten("https://" + host + "/a");
        String other = waypost.operator()
                .post("/v1/admin/blocks", Map.of("scope", scope, "target", host + page, "reason", "Unpaid"))
                .text("id");
        publish(format, host + page + "\n");
        sweep();

        waypost.operator().delete("/v1/admin/blocks/" + other).expect(204);
        // The first round starts the sweep, which waits its usual few seconds.
        sweep();
        sweep();

        waypost.tap(code).expect(403);
        assertThat(brand.get("/v1/links/" + code + "/hold").text("block/createdBy"))
                .isEqualTo("screening");
    }

    @Test
    void aBlockThatTheOperatorLiftsIsNotPlacedAgain() {
        String code = brand.shorten("https://" + host + "/a");
        publish("openphish", "https://" + host + "/a\n");
        sweep();
        waypost.operator()
                .delete("/v1/admin/blocks/"
                        + brand.get("/v1/links/" + code + "/hold").text("block/id"))
                .expect(204);

        publish("openphish", "https://" + host + "/a\nhttps://" + host + "/b\n");
        sweep();

        waypost.tap(code).expect(302);
    }

    @Test
    void aClearedLinkCanBeEditedButNotLedToAnotherListedPage() {
        String code = brand.shorten("https://" + host + "/a");
        String path = "/v1/links/" + code;
        publish("openphish", "https://" + host + "/a\nhttps://" + host + "/b\n");
        sweep();
        waypost.operator()
                .delete("/v1/admin/blocks/" + brand.get(path + "/hold").text("block/id"))
                .expect(204);

        brand.patch(path, Map.of("title", "Cleared")).expect(200);
        brand.patch(path, Map.of("title", "Again", "destination", "https://" + host + "/a"))
                .expect(200);
        sweep();

        waypost.tap(code).expect(302);
        assertThat(brand.patch(path, Map.of("fallback", "https://" + host + "/b"))
                        .expect(422)
                        .text("code"))
                .isEqualTo("destination_unsafe");
    }

    @Test
    void aClearedCampaignCanBeEditedAndIsNotBlockedAgain() {
        String template = "https://" + host + "/a?c={id}";
        String id = brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", template))
                .text("id");
        String link = "/v1/links/"
                + brand.create(Map.of("campaignId", id, "values", Map.of("id", "1")))
                        .text("code");
        publish("openphish", "https://" + host + "/a\n");
        sweep();
        waypost.operator()
                .delete("/v1/admin/blocks/" + brand.get(link + "/hold").text("block/id"))
                .expect(204);

        for (int i = 0; i < 2; i++) {
            brand.patch("/v1/campaigns/" + id, Map.of("name", "Cleared", "destination", template))
                    .expect(200);
        }
        brand.patch(link, Map.of("title", "Cleared")).expect(200);
        sweep();

        assertThat(brand.get(link).text("state")).isEqualTo("active");
    }

    @Test
    void aFilledTemplateIsScreenedBeforeItBecomesALinksOwnDestination() {
        String template = "https://" + host + "/a?c={id}";
        String filled = "https://" + host + "/a?c=1";
        String id = brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", template))
                .text("id");
        String link = "/v1/links/"
                + brand.create(Map.of("campaignId", id, "values", Map.of("id", "1")))
                        .text("code");
        publish("openphish", "https://" + host + "/a\n");
        sweep();

        for (Map<String, ?> edit : List.<Map<String, ?>>of(
                Map.of("destination", filled),
                Map.of("fallback", filled),
                Map.of("rules", List.of(Map.of("countries", List.of("IN"), "destination", filled))),
                Map.of("values", Map.of("id", "2")))) {
            assertThat(brand.patch(link, edit).expect(422).text("code")).isIn("destination_unsafe", "page_blocked");
        }
        brand.patch(link, Map.of("title", "Kept")).expect(200);

        brand.patch("/v1/campaigns/" + id, Map.of("destination", "https://example.com/?c={id}"))
                .expect(200);
        brand.patch("/v1/campaigns/" + id, Map.of("destination", template)).expect(422);
    }

    @Test
    void aMatchThatAnotherBlockHidIsFoundWhenThatIsLifted() {
        String code = brand.shorten("https://" + host + "/a");
        String other = waypost.operator()
                .post("/v1/admin/blocks", Map.of("scope", "link", "target", "localhost/" + code, "reason", "Unpaid"))
                .text("id");
        publish("openphish", "https://" + host + "/a\n");
        sweep();

        waypost.operator().delete("/v1/admin/blocks/" + other).expect(204);
        waypost.drain();

        assertThat(waypost.tap(code).expect(403).body()).contains("phishing");
    }

    @Test
    void aListedHostStopsEverythingUnderItAndAnUnusedOneTakesNoRoom() {
        String code = brand.shorten("https://www." + host + "/");

        publish("hosts", "0.0.0.0 " + host + " # comment\nunused-" + host + "\n");
        sweep();

        waypost.tap(code).expect(403);
        assertThat(waypost.operator().get("/v1/admin/blocks").each("target"))
                .contains(host)
                .doesNotContain("unused-" + host);
        attempt("https://a.unused-" + host + "/").expect(422);
    }

    @Test
    void bulkRowsAreFoundThroughTheirManifestsAndRefusedAfterwards() {
        Uploads uploads = new Uploads(brand, waypost.anonymous());
        String campaign = "/v1/campaigns/"
                + brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", "https://" + host + "/p/{id}"))
                        .text("id");
        List<String> personal =
                Uploads.column(uploads.result(uploads.run(campaign + "/jobs", Map.of(), "id\n1\n2\n")), "short_url");
        List<String> own = Uploads.column(
                uploads.result(uploads.run(
                        campaign + "/jobs",
                        Map.of(),
                        "destination\nhttps://other-%1$s/ok\nhttps://other-%1$s/bad\n".formatted(host))),
                "short_url");

        publish("urls", "%1$s/p/2\nhttp://other-%1$s/bad\n%1$s/q/1\n".formatted(host));
        sweep();

        assertThat(Stream.concat(personal.stream(), own.stream())
                        .map(url -> waypost.tap(url).status()))
                .containsExactly(302, 403, 302, 403);
        assertThat(uploads.run(campaign + "/jobs", Map.of(), "id\n2\n3\n").number("failed"))
                .isEqualTo(1);

        brand.patch(campaign, Map.of("destination", "https://" + host + "/q/{id}"))
                .expect(200);
        sweep();
        waypost.tap(personal.getFirst()).expect(403);
    }

    @Test
    void anImportedLinkIsFoundByItsRules() {
        Uploads uploads = new Uploads(brand, waypost.anonymous());
        uploads.run("/v1/imports", Map.of(), """
                code;destination;routing
                %1$s-bad;https://%2$s/;{"rules":[{"os":["ios"],"destination":"https://%2$s/bad"}]}
                %1$s-good;https://%2$s/;{"fallback":"https://%2$s/good"}
                """.formatted(name, host));
        waypost.drain();

        publish("urls", host + "/bad\n");
        sweep();

        waypost.tap(name + "-bad").expect(403);
        waypost.tap(name + "-good").expect(302);
    }

    @ParameterizedTest
    @CsvSource({"urls, /bad", "hosts, ''"})
    void aDomainLosesTheRedirectThatAFeedLists(String format, String page) {
        String domain = "go-" + host;
        brand.post(
                        "/v1/domains",
                        Map.of(
                                "domain",
                                domain,
                                "rootRedirect",
                                "https://example.com/",
                                "unknownRedirect",
                                "https://" + host + "/bad"))
                .expect(201);
        waypost.operator().post("/v1/admin/domains/" + domain + "/verify").expect(200);
        waypost.tap("http://" + domain + "/nothing").expect(303);

        publish(format, host + page + "\n");
        sweep();

        waypost.tap("http://" + domain + "/nothing").expect(404);
        waypost.tap("http://" + domain + "/").expect(303);
        assertThat(brand.get("/v1/audit").each("action")).contains("domain.edited");
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(
            strings = {
                "",
                "<html>\n<body>Sign in first</body>\n</html>",
                "https://filler.example/0\n",
                "https://filler.example/…"
            })
    void aFeedThatIsDownEmptyOrCutShortKeepsItsLastGoodList(String broken) {
        publish("urls", FILLER + "https://" + host + "/bad\n");
        double failures = waypost.metrics().value("FeedFailures");

        answer = _ -> broken;
        refresh();

        attempt("https://" + host + "/bad").expect(422);
        assertThat(waypost.metrics().value("FeedFailures")).isGreaterThan(failures);
        Answer feeds = waypost.operator().get("/v1/admin/feeds");
        assertThat(feeds.field("items/0/error").isTextual()).isTrue();
        assertThat(feeds.number("items/0/entries")).isEqualTo(21);
        assertThat(feeds.body()).doesNotContain("secret-key");
    }

    @Test
    void aMistypedSecretIsNamedAndChangesNothing() {
        publish("urls", "https://" + host + "/bad\n");

        waypost.setSecret(Secrets.Name.FEEDS, "{\"feed\": []}");
        refresh();

        assertThat(waypost.operator().get("/v1/admin/feeds").text("settingsError"))
                .startsWith("feed: there is no such field");
        attempt("https://" + host + "/bad").expect(422);
        attempt("https://" + host + "/good").expect(201);
    }

    @Test
    void webRiskIsAskedOnceAnIntervalForAsLongAsLinksLive() {
        List<String> asked = new CopyOnWriteArrayList<>();
        Set<String> unsafe = ConcurrentHashMap.newKeySet();
        answer = exchange -> {
            String uri = Percent.decode(exchange.getRequestURI().getRawQuery().replaceFirst(".*uri=", ""));
            asked.add(exchange.getRequestHeaders().getFirst("X-Goog-Api-Key") + " " + uri);
            return unsafe.contains(uri)
                    ? "{\"threat\": {\"threatTypes\": [\"SOCIAL_ENGINEERING\"], \"expireTime\": \"2099-01-01T00:00:00Z\"}}"
                    : "{}";
        };
        waypost.setSecret(
                Secrets.Name.FEEDS,
                Json.write(Map.of("webRisk", Map.of("key", "k", "url", address(), "recheckHours", 1))));
        unsafe.add("https://bad-" + host + "/");

        String code = brand.shorten("https://" + host + "/1");
        brand.shorten("https://" + host + "/2");
        brand.delete("/v1/links/" + brand.shorten("https://gone-" + host + "/"));
        String campaign = brand.post(
                        "/v1/campaigns",
                        Map.of("name", "Sale", "destination", "https://docs.google.com/" + name + "?c={id}"))
                .text("id");
        String personal = brand.create(Map.of("campaignId", campaign, "values", Map.of("id", "7")))
                .text("code");
        assertThat(attempt("https://bad-" + host + "/x").expect(422).text("detail"))
                .contains("social engineering");
        String template = "https://docs.google.com/" + name + "?c=";
        assertThat(asked)
                .containsExactly(
                        "k https://" + host + "/",
                        "k https://gone-" + host + "/",
                        "k " + template,
                        "k https://bad-" + host + "/");

        asked.clear();
        unsafe.addAll(List.of("https://" + host + "/", template));
        waypost.clock().advance(Duration.ofHours(1));
        refresh();
        sweep();

        assertThat(asked).containsExactlyInAnyOrder("k https://" + host + "/", "k " + template);
        waypost.tap(code).expect(403);
        waypost.tap(personal).expect(403);

        asked.clear();
        String file = "code,url\n%1$s-1,https://file-%2$s/1\n%1$s-2,https://file-%2$s/2\n".formatted(name, host);
        new Uploads(brand, waypost.anonymous()).run("/v1/imports", Map.of("dryRun", true), file);
        assertThat(asked).containsExactly("k https://file-" + host + "/");
    }
}
