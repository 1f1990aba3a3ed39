package waypost.rollup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import waypost.clicks.log.Click;
import waypost.clicks.log.ClickFeed;
import waypost.clicks.log.ClickLog;
import waypost.clicks.log.FeedClick;
import waypost.clicks.log.FeedIndex;
import waypost.clicks.round.BlobStore;
import waypost.clicks.round.BrandRounds;
import waypost.core.json.Json;
import waypost.core.link.Link;
import waypost.core.routing.Utm;
import waypost.core.storage.Bucket;
import waypost.core.storage.Gzip;
import waypost.core.storage.Item;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Page;
import waypost.core.storage.TableName;
import waypost.kit.Interceptor;
import waypost.kit.traffic.LoggedTap;
import waypost.kit.traffic.TestLinks;

class ClickFeedTest {
    private final RollupFixture rig = new RollupFixture();
    private final Link ours = rig.store(TestLinks.single("brd_1", "ourlink"));
    private final Link theirs = rig.store(TestLinks.single("brd_2", "theirs1"));
    private final List<String> textRead = new ArrayList<>();
    private final ObjectStore watched = Interceptor.wrap(ObjectStore.class, rig.backend.objects, (method, _, next) -> {
        Object result = next.get();
        if (method.equals("read")) {
            textRead.add(Gzip.expand((byte[]) ((Optional<?>) result).orElseThrow()));
        }
        return result;
    });
    private final ClickLog log = new ClickLog(watched);
    private final ClickFeed feed = new ClickFeed(
            new BrandRounds(rig.backend.tables),
            new BlobStore(watched),
            new FeedIndex(rig.backend.tables, log),
            rig.backend.clock);

    @Test
    void aPlainTapsLineHasNoneOfTheFactsThatItLacks() {
        Utm utm = new Utm("a,\"channel\":\"link\"", null, null, null, null);
        List<LoggedTap> taps = rig.taps(ours, 2);
        rig.take(taps.getFirst(), taps.getLast().with(new LoggedTap.Facts(false, false, 3, utm)));
        RollupWiring.counter(rig.backend).run();

        assertThat(feed.read("brd_1", null, 10).items())
                .extracting(FeedClick::channel, FeedClick::rule, FeedClick::utm)
                .containsExactly(tuple("link", null, null), tuple("link", 3, utm));
        assertThat(FeedClick.of(rig.logged().getFirst()).line())
                .contains(taps.getFirst().requestId())
                .doesNotContain("\"channel\"", "\"rule\"", "\"utm\"");
    }

    @Test
    void pagesGiveEveryTapInOrderAndReadNoOtherBrandsBytes() {
        List<String> sent = new ArrayList<>();
        for (int batch = 0; batch < 6; batch++) {
            List<LoggedTap> taps = rig.taps(ours, 1500);
            taps.forEach(tap -> sent.add(tap.requestId()));
            rig.take(
                    "shard-" + batch % 2,
                    Stream.concat(taps.stream(), rig.taps(theirs, 50).stream()).toList());
            rig.backend.clock.advance(Duration.ofSeconds(5));
            if (batch >= 4) {
                RollupWiring.counter(rig.backend).run();
            }
        }
        rig.compact();

        assertThat(follow(null, 700)).isEqualTo(sent);
        assertThat(new BrandRounds(rig.backend.tables).after("brd_1", Instant.EPOCH))
                .anyMatch(round -> round.feed().size() > 1);
        assertThat(textRead).isNotEmpty().noneMatch(text -> text.contains("theirs1"));
    }

    @Test
    void aCursorIntoFormat1LeadsOnToTheRounds() {
        rig.take("shard-0", rig.taps(ours, 2));
        String objectKey = rig.backend
                .objects
                .list(Bucket.WAREHOUSE, "")
                .map(ObjectStore.Entry::key)
                .filter(key -> key.endsWith(".json.gz"))
                .findAny()
                .orElseThrow();
        List<String> before = log.read(objectKey).stream().map(Click::requestId).toList();
        rig.items("summary#").forEach(item -> rig.backend.tables.delete(item.key()));
        String position = "2026-03-01T11:59:59.000000Z#0123456789ab";
        String entry = Json.write(
                Map.of("position", position, "writtenAt", "2026-03-01T11:59:59Z", "objectKey", objectKey, "lines", 2));
        rig.backend.tables.put(new Item(TableName.SCRATCH.key("feed#brd_1", position), 1, entry, Map.of(), null));
        String cursor = feed.read("brd_1", null, 1).nextCursor();

        LoggedTap later = rig.taps(ours, 1).getFirst();
        rig.take(later);
        RollupWiring.counter(rig.backend).run();

        assertThat(follow(cursor, 1)).containsExactly(before.getLast(), later.requestId());
    }

    private List<String> follow(String cursor, int limit) {
        List<String> ids = new ArrayList<>();
        for (Page<FeedClick> page = feed.read("brd_1", cursor, limit);
                !page.items().isEmpty();
                page = feed.read("brd_1", page.nextCursor(), limit)) {
            page.items().forEach(click -> ids.add(click.id()));
        }
        return ids;
    }
}
