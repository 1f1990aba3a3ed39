package waypost.redirect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.core.domain.ApiAddress;
import waypost.core.domain.Domain;
import waypost.core.domain.Site;
import waypost.core.http.Destination;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.routing.Routing;
import waypost.core.routing.Rule;
import waypost.core.stop.Hold;
import waypost.core.stop.StopList;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.StorageException;
import waypost.core.storage.Tables;
import waypost.kit.MemoryBackend;
import waypost.kit.WatchedTables;
import waypost.lambda.SnapStartHooks;

/** What the origin does by itself, with no edge before it. */
class RedirectHandlerTest {
    private static final Duration A_MOMENT = Duration.ofMillis(1);

    private final MemoryBackend backend = new MemoryBackend();
    private final List<WatchedTables.Call> calls = new ArrayList<>();
    private Predicate<Key> broken = _ -> false;

    private final Tables tables = new WatchedTables(backend.tables, (call, made) -> {
        if (!made) {
            calls.add(call);
        }
        if (call.keys().stream().anyMatch(broken)) {
            throw new StorageException("throttled");
        }
    });
    private final RedirectHandler handler =
            new RedirectHandler(tables, backend.settings(), backend.clock, backend.metrics);

    private Link store(String code, LinkSettings settings) {
        Link link = Link.created(
                new LinkKey(Domain.SHARED, new Code(code)),
                "brd_1",
                new Creation("t", backend.clock.instant(), "key_1", null, null),
                settings);
        backend.tables.put(link.toItem());
        return link;
    }

    private Link store(String code) {
        return store(code, LinkSettings.to(new Destination("https://shop.example/sale")));
    }

    private void blockShop() {
        String entry = StopList.hostEntry("shop.example");
        int bucket = StopList.bucketOf(entry);
        backend.tables.put(Item.of(
                StopList.bucketKey(bucket), new StopList.Part(1, Map.of(entry, new Hold("blk_1", "Phishing")))));
        backend.tables.put(Item.of(StopList.HEAD, new StopList.Head(Map.of(bucket, 1L), 1)));
    }

    private static Request get(String path, String secret) {
        return new Request(
                "GET",
                path,
                "",
                Map.of("x-waypost-secret", secret, "x-waypost-host", "wp.example"),
                new byte[0],
                "192.0.2.1");
    }

    private Reply tap(String path) {
        return handler.answer(get(path, MemoryBackend.ORIGIN_SECRET));
    }

    @Test
    void anUncachedTapIsOneReadAndNoWrite() {
        Link link = store("Ab3dE7k");
        store("Zy9xW8v");
        tap("/Zy9xW8v");
        calls.clear();

        Reply reply = tap("/Ab3dE7k");
        tap("/Ab3dE7k");

        assertThat(reply.status()).isEqualTo(302);
        assertThat(reply.headers())
                .containsEntry("location", "https://shop.example/sale")
                .containsEntry("cache-control", "s-maxage=10, stale-if-error=0");
        assertThat(calls)
                .containsExactly(
                        new WatchedTables.Call(false, List.of(link.key().storageKey())));
    }

    @ParameterizedTest
    @CsvSource({
        "/diwali, diwali, 1",
        "/diwali)., diwali, 1",
        "/Diwali, diwali, 2",
        "/menu.pdf, menu.pdf, 1",
        "/दिवाली।, दिवाली, 1",
        "/2026/review, 2026/review, 2",
        "/SummerSale, SummerSale, 1",
        "/summersale, summersale, 2",
        "/SUMMERSALE, SummerSale, 2"
    })
    void onABrandsDomainAFurtherReadFollowsOnlyAMiss(String path, String answering, int reads) {
        Domain domain = new Domain("go.shop.example");
        backend.tables.put(Item.of(Site.storageKey(domain), new Site(domain, "brd_1", null, null, Map.of())));
        Creation imported = new Creation("t", backend.clock.instant(), null, "job_1", null);
        for (String code : List.of("diwali", "menu.pdf", "दिवाली", "2026/review", "SummerSale", "summersale")) {
            LinkKey key = new LinkKey(domain, new Code(code), code.equals("summersale"));
            LinkSettings settings = LinkSettings.to(new Destination("https://shop.example/" + code.hashCode()));
            backend.tables.put(Link.created(key, "brd_1", imported, settings).toItem());
        }
        Map<String, String> headers =
                Map.of("x-waypost-secret", MemoryBackend.ORIGIN_SECRET, "x-waypost-host", domain.name());

        Reply reply = handler.answer(new Request("GET", path, "", headers, new byte[0], "192.0.2.1"));

        assertThat(reply.headers()).containsEntry("location", "https://shop.example/" + answering.hashCode());
        assertThat(calls.stream().flatMap(call -> call.keys().stream()))
                .filteredOn(key -> key.partition().startsWith("link#"))
                .hasSize(reads);
    }

    @Test
    void aPageLinksToTheStoredReportFormAndIsServedWithoutIt() {
        store("Ab3dE7k");
        blockShop();
        backend.tables.put(Item.of(ApiAddress.KEY, new ApiAddress("https://api.example")));
        broken = ApiAddress.KEY::equals;
        assertThat(new String(tap("/Ab3dE7k").body(), UTF_8))
                .contains("Phishing")
                .doesNotContain("<a ");

        broken = _ -> false;
        assertThat(new String(tap("/Ab3dE7k").body(), UTF_8))
                .contains("https://api.example/v1/reports/new?shortUrl=wp.example%2FAb3dE7k&amp;lang=en");
    }

    @Test
    void theEdgeMayNotKeepAnAnswerPastAnExpiryOrATimeRule() {
        Destination to = new Destination("https://shop.example/");
        Instant soon = backend.clock.instant().plusMillis(3900);
        store("expires", LinkSettings.to(to).expiringAt(soon));
        Routing routing = new Routing(
                302, true, null, List.of(new Rule(List.of(), List.of(), List.of(), soon, null, to)), List.of(), null);
        store("changes", LinkSettings.builder().destination(to).routing(routing).build());

        assertThat(tap("/expires").headers().get("cache-control")).startsWith("s-maxage=3,");
        assertThat(tap("/changes").headers().get("cache-control")).startsWith("s-maxage=3,");
        assertThat(tap("/missing").headers().get("cache-control")).startsWith("s-maxage=2,");
    }

    @Test
    void refusesARequestThatDidNotComeThroughTheEdge() {
        store("Ab3dE7k");

        assertThat(handler.answer(get("/Ab3dE7k", "guess")).status()).isEqualTo(403);
        assertThat(calls).isEmpty();
    }

    @Test
    void aNewEnvironmentNeverRedirectsAStoppedLink() {
        store("Ab3dE7k");
        blockShop();

        assertThat(tap("/Ab3dE7k").status()).isEqualTo(403);
    }

    @Test
    void aRestoredEnvironmentTrustsNothingFromItsSnapshot() {
        store("Ab3dE7k");
        TapService taps = RedirectWiring.taps(tables, backend.settings(), backend.clock);
        TapRequest tap = TapRequest.of(get("/Ab3dE7k", ""), backend.settings().sharedHosts());
        AtomicInteger hangUps = new AtomicInteger();
        SnapStartHooks snapshot = Priming.of(taps, hangUps::incrementAndGet, backend.metrics, A_MOMENT);
        snapshot.beforeCheckpoint(null);
        assertThat(taps.answer(tap).status()).isEqualTo(302);
        blockShop();
        hangUps.set(0);

        // The clock has not moved, as it may not have in the first moment after a restore.
        snapshot.afterRestore(null);

        assertThat(taps.answer(tap).status()).isEqualTo(403);
        assertThat(hangUps).hasValue(1);
        assertThat(backend.metrics.value("RedirectSnapshots")).isEqualTo(1);
        assertThat(calls).noneMatch(WatchedTables.Call::isWrite);
    }

    @Test
    void primingOutlivesATableThatCannotBeRead() {
        broken = _ -> true;

        Priming.of(RedirectWiring.taps(tables, backend.settings(), backend.clock), () -> {}, backend.metrics, A_MOMENT)
                .beforeCheckpoint(null);

        assertThat(calls).isNotEmpty();
    }

    @Test
    void answers503RatherThanUseAnOldStopList() {
        store("Ab3dE7k");
        tap("/Ab3dE7k");
        backend.clock.advance(Duration.ofSeconds(5));
        broken = StopList.HEAD::equals;

        Reply reply = handler.answer(get("/Ab3dE7k", MemoryBackend.ORIGIN_SECRET));

        assertThat(reply.status()).isEqualTo(503);
        assertThat(reply.headers()).containsEntry("cache-control", "no-store").doesNotContainKey("location");
        assertThat(backend.metrics.value("RedirectFailures")).isEqualTo(1);
    }

    @Test
    void aBucketThatLagsBehindItsHeadIsReadAgain() {
        store("Ab3dE7k");
        backend.tables.put(Item.of(
                StopList.HEAD,
                new StopList.Head(Map.of(StopList.bucketOf(StopList.hostEntry("shop.example")), 1L), 1)));
        tap("/Ab3dE7k");

        blockShop();
        backend.clock.advance(Duration.ofSeconds(5));

        assertThat(tap("/Ab3dE7k").status()).isEqualTo(403);
    }

    @Test
    void aLinkWhoseCampaignHasNotArrivedIsNotRedirected() {
        store("Ab3dE7k", LinkSettings.personal("cmp_1", Map.of()));

        assertThat(handler.answer(get("/Ab3dE7k", MemoryBackend.ORIGIN_SECRET)).status())
                .isEqualTo(503);
    }
}
