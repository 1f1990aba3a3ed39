package waypost.local.edge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.core.http.Reply;
import waypost.core.storage.Bucket;
import waypost.core.storage.ClickStream;
import waypost.kit.ManualClock;
import waypost.kit.MemoryObjects;

class EdgeTest {
    private final ManualClock clock = new ManualClock();
    private final List<WireRequest> asked = new ArrayList<>();
    private final List<String> log = new ArrayList<>();
    private CompletableFuture<Reply> origin =
            CompletableFuture.completedFuture(redirect("s-maxage=10, stale-if-error=0"));
    private final Edge edge = new Edge(
            request -> {
                asked.add(request);
                return origin;
            },
            "secret",
            clock,
            log::add);

    private static Reply redirect(String cacheControl) {
        return Reply.empty(302)
                .withHeader("location", "https://example.com/")
                .withHeader("cache-control", cacheControl);
    }

    private CompletableFuture<Reply> tap(String target, Map<String, String> headers) {
        return edge.answer(WireRequest.of("GET", target, headers, "192.0.2.1"));
    }

    private int status() {
        return tap("/a", Map.of()).join().status();
    }

    @ParameterizedTest
    @CsvSource({"302, s-maxage=4, 4", "302, s-maxage=600, 10", "302, max-age=3, 3", "404, '', 2", "410, s-maxage=10, 10"
    })
    void keepsAnAnswerForExactlyItsLifetime(int status, String cacheControl, int seconds) {
        origin = CompletableFuture.completedFuture(Reply.empty(status).withHeader("cache-control", cacheControl));
        status();
        clock.advance(Duration.ofSeconds(seconds).minusMillis(1));
        status();
        assertThat(asked).hasSize(1);

        clock.advance(Duration.ofMillis(1));
        status();
        assertThat(asked).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"s-maxage=10, 1", "no-store, 50"})
    void collapsesSimultaneousMissesOnlyOntoAnAnswerThatMayBeCached(String cacheControl, int originCalls) {
        origin = new CompletableFuture<>();
        List<CompletableFuture<Reply>> taps = IntStream.range(0, 50)
                .mapToObj(i -> tap("/a?id=" + i, Map.of()))
                .toList();
        origin.complete(redirect(cacheControl));

        assertThat(taps).allMatch(tap -> tap.join().status() == 302);
        assertThat(asked).hasSize(originCalls);
        assertThat(log)
                .hasSize(50)
                .filteredOn(line -> line.contains("\tMiss\t"))
                .hasSize(originCalls);
    }

    @ParameterizedTest
    @CsvSource({"s-maxage=10, 302", "'s-maxage=10, stale-if-error=0', 503"})
    void servesAStaleAnswerInAnOutageUnlessTheOriginForbadeIt(String cacheControl, int expected) {
        origin = CompletableFuture.completedFuture(redirect(cacheControl));
        status();
        origin = CompletableFuture.completedFuture(Reply.empty(503));
        clock.advance(Duration.ofSeconds(11));

        assertThat(status()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "host, b.example, 2",
        "cloudfront-viewer-country, IN, 2",
        "user-agent, iPhone, 2",
        "accept-language, hi, 2",
        "user-agent, curl, 1",
        "cookie, a=1, 1",
        "cloudfront-viewer-city, Pune, 1"
    })
    void keysOnHostCountrySystemAndLanguageAlone(String header, String value, int originCalls) {
        status();
        tap("/a", Map.of(header, value)).join();

        assertThat(asked).hasSize(originCalls);
    }

    @Test
    void theOriginGetsItsSecretAndNoQueryOrCookie() {
        tap("/a?x=1", Map.of("cookie", "a=1", "referer", "https://example.com/", "x-waypost-secret", "guess"))
                .join();

        assertThat(asked.getFirst().target()).isEqualTo("/a");
        assertThat(asked.getFirst().headers())
                .containsEntry("x-waypost-secret", "secret")
                .doesNotContainKeys("cookie", "referer", "x-waypost-query");
    }

    @Test
    void logsATapInBothFormats() throws IOException {
        Map<String, String> headers =
                Map.of("host", "go.example", "user-agent", "A \"b\"\té+", Places.COUNTRY, "IN", Places.CITY, "Goa");
        String id = tap("/a%2F?q=1", headers).join().headers().get("x-amz-cf-id");
        MemoryObjects objects = new MemoryObjects(clock);
        new StandardLog(objects).deliver("shard", List.of(new ClickStream.Entry("7", clock.instant(), log.getFirst())));

        assertThat(log)
                .containsExactly(String.join(
                        "\t",
                        "1772366400.000",
                        "192.0.2.1",
                        "302",
                        "GET",
                        "https",
                        "go.example",
                        "/a%252F?q=1",
                        id,
                        "A%20%22b%22%09%E9+",
                        "-",
                        "Miss",
                        "IN",
                        "-",
                        "c1.476f61",
                        "-\n"));
        try (InputStream file = new GZIPInputStream(objects.open(Bucket.RAW_LOGS, "standard/2026/03/01/12/shard.7.gz")
                .orElseThrow())) {
            assertThat(new String(file.readAllBytes(), UTF_8)).isEqualTo("""
                    {"timestamp(ms)":"1772366400000","c-ip":"192.0.2.1","sc-status":"302","cs-method":"GET",\
                    "cs-protocol":"https","x-host-header":"go.example","cs-uri-stem":"/a%252F","x-edge-request-id":"ID",\
                    "cs(User-Agent)":"A%20%22b%22%09%E9+","cs(Referer)":"-","x-edge-result-type":"Miss","c-country":"IN",\
                    "asn":"-","viewer-request-log-data":"c1.476f61","viewer-response-log-data":"-"}
                    """.replace("ID", id));
        }
    }
}
