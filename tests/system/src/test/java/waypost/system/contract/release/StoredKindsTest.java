package waypost.system.contract.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import waypost.system.support.release.ReleasedFolder;

/** The released folder holds every kind of thing that format 1 stores. Each kind is a regular expression. */
class StoredKindsTest {
    /** The table, the partition key, the sort key, and the partitions of the two indexes. */
    private static final String ITEMS = """
            links link#\\S+ - links#\\w+ host#\\S+
            links link#go.shop.example/\\S+ - links#\\w+ personal#\\w+
            links link#\\S+ - - -
            links link#\\S+ - changed#\\w+ \\S+
            links campaign#\\w+ - campaigns#\\w+ sends
            links campaign#\\w+ - campaigns#\\w+ \\S+
            links link#\\S+ host#\\S+ - host#\\S+
            links campaign#\\w+ host#\\S+ - host#\\S+
            links job#\\w+ host#\\S+ - host#\\S+
            links domain#\\S+ - - -
            links stop - - -
            links stop#\\d+ - - -
            control brand#\\w+ - - brands
            control key#\\w+ - keys#\\w+ -
            control idempotency#\\S+ - - -
            control idempotency#\\S+ \\d+ - -
            control audit#\\S+ \\S+ \\S+ audit-by#\\w+
            control block#\\w+ - - blocks
            control review#\\w+ - - reviews#open
            control review#\\w+ - - reviews#closed
            control quota#\\w+ 2025-03 - -
            control quota#\\w+ 2025-03#\\w+ - -
            control feeds - - -
            control webrisk#\\w+ - - webrisk
            control job#\\w+ - jobs#\\w+ \\S+
            control job#\\w+ - imports#\\w+ job-files
            control job#\\w+ - exports#\\w+ job-files
            control job#\\w+ chunk#\\d+ - -
            control days \\S+ - -
            control close - - -
            control meter#\\w+ \\S+ - -
            control snapshot#\\w+ - - -
            control snapshot#\\w+ boundaries - -
            control domain#\\S+ brand#\\w+ domains#\\w+ domains
            control domain#\\S+ - - domains-due
            control webhooks#\\w+ \\w+ - click-webhooks
            control webhooks#\\w+ \\w+ - -
            control bookmark#\\w+ - - -
            control delivery#\\S+ - deliveries#\\w+ -
            control delivery#\\S+ - deliveries#\\w+ deliveries-due
            control stream-size - - -
            counts live#link#\\S+ \\S+ - -
            counts live#campaign#\\S+ \\S+ - -
            counts live#brand#\\S+ \\S+ - -
            counts final#link#\\S+ \\S+ - -
            counts final#campaign#\\S+ \\S+ - -
            counts final#brand#\\S+ \\S+ - -
            counts final-quarter#\\S+ \\d+ - -
            counts days \\S+ - -
            counts log-days \\S+ - -
            counts reader#rollup \\S+ - -
            counts reader#standard-log \\S+ - -
            scratch rate#\\S+ - - -
            scratch feed#\\w+ \\S+ - -
            scratch visitor-key#\\S+ - - -
            scratch guesses#\\w+ - - -
            scratch limited - - -
            scratch close#\\w+ \\d+ - -
            """;

    private static final String OBJECTS = """
            files jobs/\\w+/upload
            files jobs/\\w+/result.csv
            files jobs/\\w+/\\w+/in-\\d+.json.gz
            files jobs/\\w+/\\w+/out-\\d+.json.gz
            files jobs/\\w+/filters
            raw-logs standard/2025/.+
            raw-logs standard/replay/.+
            raw-logs unreadable/.+
            warehouse click-log/day=.+/source=realtime/.+
            warehouse click-log/day=.+/source=standard/.+
            warehouse closed-days/.+
            warehouse closed-log/day=.+.parquet
            warehouse verdicts/day=.+
            warehouse meter/.+
            warehouse manifests/.+
            warehouse feeds/.+
            warehouse snapshots/brands/all.json.gz
            warehouse snapshots/campaigns/.+
            warehouse snapshots/links/\\w+/\\d+.json.gz
            warehouse snapshots/links/\\w+/changed.json.gz
            """;

    private static final String MESSAGES = """
            JOBS .*"kind":"read".*
            JOBS .*"kind":"chunk".*
            JOBS .*"kind":"finish".*
            LOG_FILES ."Records".*
            TASKS ."type":"announce-host-block".*
            TASKS ."type":"brand-event".*
            TASKS ."type":"close-step".*
            TASKS ."type":"deliver-webhook".*
            TASKS ."type":"expire-files".*
            TASKS ."type":"rescreen-links".*
            TASKS ."type":"retry-webhooks".*
            TASKS ."type":"screen-domains".*
            TASKS ."type":"screen-links".*
            TASKS ."type":"snapshot-chunk".*
            """;

    @Test
    void itHoldsEveryKindOfItem() {
        assertKinds(
                ITEMS,
                ReleasedFolder.items().stream()
                        .map(item -> String.join(
                                " ",
                                item.table(),
                                item.text("pk"),
                                item.text("sk"),
                                item.attributes().getOrDefault("opk", "-").toString(),
                                item.attributes().getOrDefault("tpk", "-").toString())));
    }

    @Test
    void itHoldsEveryKindOfObject() throws IOException {
        assertKinds(OBJECTS, ReleasedFolder.objects().stream().map(object -> object.bucket() + " " + object.key()));
    }

    @Test
    void itHoldsEveryKindOfMessage() {
        assertKinds(
                MESSAGES, ReleasedFolder.messages().stream().map(message -> message.queue() + " " + message.body()));
    }

    @Test
    void itHoldsATapThatIsNotYetCounted() {
        assertThat(ReleasedFolder.uncountedLines()).singleElement().asString().contains("/summer-sale");
    }

    private static void assertKinds(String kinds, Stream<String> stored) {
        List<String> things = stored.toList();
        assertThat(kinds.lines().filter(kind -> things.stream().noneMatch(thing -> thing.matches(kind))))
                .as("kinds that the folder lacks")
                .isEmpty();
        assertThat(things.stream().filter(thing -> kinds.lines().noneMatch(thing::matches)))
                .as("things of no listed kind")
                .isEmpty();
    }
}
