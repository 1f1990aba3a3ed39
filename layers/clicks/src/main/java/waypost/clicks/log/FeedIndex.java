package waypost.clicks.log;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Item;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;
import waypost.core.storage.Write;

/**
 * Leads from a brand to the real-time objects of the click log that hold its lines, in the order of their writing. One
 * object serves every brand in a batch, since an object for each would multiply the cost of S3 by the number of brands.
 */
public final class FeedIndex {
    private static final Duration RETENTION = Duration.ofDays(30);

    /**
     * @param position sorts by {@code writtenAt}; what a cursor holds
     * @param lines how many of the object's lines are the brand's
     */
    public record Entry(
            @JsonProperty("position") String position,
            @JsonProperty("writtenAt") Instant writtenAt,
            @JsonProperty("objectKey") String objectKey,
            @JsonProperty("lines") long lines)
            implements Stored {}

    private final Tables tables;
    private final Clock clock;

    public FeedIndex(Tables tables, Clock clock) {
        this.tables = tables;
        this.clock = clock;
    }

    /** Enters what {@link ClickLog#write} wrote. A retried batch is entered again. */
    public void add(Map<String, List<Click>> objects) {
        Instant now = clock.instant();
        List<Write> writes = new ArrayList<>();
        objects.forEach((objectKey, clicks) -> clicks.stream()
                .collect(Collectors.groupingBy(Click::brandId, Collectors.counting()))
                .forEach((brandId, lines) -> {
                    String position =
                            SortKeys.of(now) + "#" + Tokens.digest(objectKey).substring(0, 12);
                    Item item = Item.of(
                            TableName.SCRATCH.key(partition(brandId), position),
                            new Entry(position, now, objectKey, lines));
                    writes.add(new Write.Put(item.expiring(now.plus(RETENTION))));
                }));
        tables.writeEach(writes);
    }

    /**
     * A brand's entries from a position on, that one included.
     *
     * @param writtenBefore shards write side by side, so an entry can appear behind a newer one. Stay further behind the
     *     clock than a write can take, or a cursor will pass such an entry by
     */
    public Stream<Entry> read(String brandId, @Nullable String from, Instant writtenBefore) {
        String to = SortKeys.of(writtenBefore);
        if (from != null && Query.compare(from, to) > 0) {
            return Stream.empty();
        }
        return tables.queryAll(Query.of(TableName.SCRATCH, partition(brandId))
                        .between(from, to)
                        .limitedTo(100))
                .map(item -> item.read(Entry.class));
    }

    private static String partition(String brandId) {
        return "feed#" + brandId;
    }
}
