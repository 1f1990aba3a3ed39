package waypost.management.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import waypost.core.json.Json;
import waypost.core.storage.Bucket;
import waypost.core.storage.Contention;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.StorageException;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;
import waypost.core.storage.Write;

/** Each feed's last good list, as an object named by its digest, and one item that says which lists are in force. */
public final class FeedRepository {
    private static final Key KEY = TableName.CONTROL.key("feeds");

    private record Statuses(@JsonProperty("feeds") List<FeedStatus> feeds) implements Stored {}

    private record StoredList(
            @JsonProperty("format") int format,
            @JsonProperty("threats") Map<String, String> threats) implements Stored {}

    private final Tables tables;
    private final ObjectStore objects;

    public FeedRepository(Tables tables, ObjectStore objects) {
        this.tables = tables;
        this.objects = objects;
    }

    public List<FeedStatus> statuses() {
        return statusesIn(tables.get(KEY));
    }

    public void update(UnaryOperator<List<FeedStatus>> change) {
        Contention.retry(() -> {
            Optional<Item> stored = tables.get(KEY);
            List<FeedStatus> after = change.apply(statusesIn(stored));
            boolean done = after.equals(statusesIn(stored))
                    || tables.write(
                            Write.after(stored.map(Item::version).orElse(0L), Item.of(KEY, new Statuses(after))));
            return done ? Optional.of(after) : Optional.empty();
        });
    }

    /** Stores a list, unless it is there already, and gives its digest. */
    public String save(String feed, NavigableMap<String, String> threats) {
        String json = Json.write(new StoredList(Item.FORMAT, threats));
        String digest = Tokens.digest(json).substring(0, 16);
        if (objects.describe(Bucket.WAREHOUSE, key(feed, digest)).isEmpty()) {
            objects.write(Bucket.WAREHOUSE, key(feed, digest), out -> {
                GZIPOutputStream packed = new GZIPOutputStream(out);
                packed.write(json.getBytes(UTF_8));
                packed.finish();
            });
        }
        return digest;
    }

    public Map<String, String> load(String feed, String digest) {
        InputStream stored = objects.open(Bucket.WAREHOUSE, key(feed, digest))
                .orElseThrow(() -> new StorageException("the list of feed " + feed + " is missing"));
        try (InputStream unpacked = new GZIPInputStream(stored)) {
            return Json.read(new String(unpacked.readAllBytes(), UTF_8), StoredList.class)
                    .threats();
        } catch (IOException e) {
            throw new StorageException("the list of feed " + feed + " cannot be read", e);
        }
    }

    /** Deletes lists that are out of force. Recent ones stay, since a refresh that is under way may be about to name them. */
    public void prune(Instant olderThan) {
        Set<String> inForce = statuses().stream()
                .flatMap(feed -> Stream.of(feed.digest(), feed.sweptDigest())
                        .filter(Objects::nonNull)
                        .map(digest -> key(feed.name(), digest)))
                .collect(Collectors.toSet());
        objects.list(Bucket.WAREHOUSE, "feeds/")
                .filter(object ->
                        !inForce.contains(object.key()) && object.modifiedAt().isBefore(olderThan))
                .toList()
                .forEach(object -> objects.delete(Bucket.WAREHOUSE, object.key()));
    }

    private static List<FeedStatus> statusesIn(Optional<Item> stored) {
        return stored.map(item -> item.read(Statuses.class).feeds()).orElse(List.of());
    }

    private static String key(String feed, String digest) {
        return "feeds/" + feed + "/" + digest + ".json.gz";
    }
}
