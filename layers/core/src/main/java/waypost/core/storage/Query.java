package waypost.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.json.Json;

/**
 * A range of one partition, of a table or of an index.
 *
 * @param from the lowest sort key, inclusive
 * @param to the highest sort key, inclusive
 * @param start the last item of the page before
 */
public record Query(
        TableName table,
        @Nullable Index index,
        String partition,
        @Nullable String from,
        @Nullable String to,
        boolean descending,
        int limit,
        @Nullable Position start) {
    private static final int DEFAULT_LIMIT = 1000;
    private static final String HIGHEST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);

    /** An item's place in a query's order: its sort key there and, since an index may repeat that, its own key. */
    public record Position(
            @JsonProperty("sort") String sort,
            @JsonProperty("itemPartition") String itemPartition,
            @JsonProperty("itemSort") String itemSort)
            implements Stored {
        public Position {
            Limits.checkKey(itemPartition, itemSort);
            Limits.checkKey(itemPartition, sort);
        }
    }

    public Query {
        Limits.check(limit > 0, "a query's limit is positive");
        Limits.check(from == null || to == null || compare(from, to) <= 0, "a range cannot end before it starts");
    }

    public static Query of(TableName table, String partition) {
        return new Query(table, null, partition, null, null, false, DEFAULT_LIMIT, null);
    }

    public static Query of(TableName table, Index index, String partition) {
        return new Query(table, index, partition, null, null, false, DEFAULT_LIMIT, null);
    }

    public Query between(@Nullable String lowest, @Nullable String highest) {
        return new Query(table, index, partition, lowest, highest, descending, limit, start);
    }

    /** For a list whose sort keys start with a time. Either end may be open. */
    public Query during(@Nullable Instant earliest, @Nullable Instant latest) {
        return between(earliest == null ? null : SortKeys.of(earliest), latest == null ? null : SortKeys.of(latest));
    }

    public Query startingWith(String prefix) {
        return between(prefix, prefix + HIGHEST_CHARACTER);
    }

    public Query reversed() {
        return new Query(table, index, partition, from, to, !descending, limit, start);
    }

    public Query limitedTo(int items) {
        return new Query(table, index, partition, from, to, descending, items, start);
    }

    public Query page(PageRequest request) {
        return limitedTo(request.limit()).after(request.cursor());
    }

    /** Continues from a cursor, which may come from a user: it can never lead out of this partition and range. */
    public Query after(@Nullable String cursor) {
        if (cursor == null) {
            return this;
        }
        Position position = decode(cursor)
                .filter(p -> covers(p.sort()))
                .filter(p -> index != null
                        || (p.itemPartition().equals(partition) && p.itemSort().equals(p.sort())))
                .orElseThrow(() -> Problem.invalid("cursor", "use the nextCursor that this list gave, unchanged"));
        return new Query(table, index, partition, from, to, descending, limit, position);
    }

    /** The cursor that continues after one of this query's items. */
    public String cursorAfter(Item item) {
        String sort = index == null
                ? item.key().sort()
                : requireNonNull(item.indexes().get(index)).sort();
        String json =
                Json.write(new Position(sort, item.key().partition(), item.key().sort()));
        return Base64.getUrlEncoder().withoutPadding().encodeToString(json.getBytes(UTF_8));
    }

    public boolean covers(String sort) {
        return (from == null || compare(from, sort) <= 0) && (to == null || compare(sort, to) <= 0);
    }

    /** The order of sort keys. */
    public static int compare(String a, String b) {
        return Arrays.compareUnsigned(a.getBytes(UTF_8), b.getBytes(UTF_8));
    }

    private static Optional<Position> decode(String cursor) {
        try {
            return Optional.ofNullable(
                    Json.read(new String(Base64.getUrlDecoder().decode(cursor), UTF_8), Position.class));
        } catch (IllegalArgumentException | UncheckedIOException unreadable) {
            return Optional.empty();
        }
    }
}
