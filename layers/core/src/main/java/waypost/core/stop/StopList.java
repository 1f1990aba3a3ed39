package waypost.core.stop;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Map;
import java.util.Optional;
import waypost.core.http.Hosts;
import waypost.core.storage.Key;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;

/**
 * A copy of the stop list. It is stored as buckets, with a head that names each bucket's version, so that a reader
 * checks one small item and reloads only what changed.
 */
public record StopList(Map<Integer, Part> parts) {
    public static final int MAX_ENTRIES = 25_000;
    public static final Key HEAD = TableName.LINKS.key("stop");
    public static final StopList EMPTY = new StopList(Map.of());

    /** Enough that a full list of the longest hosts and reasons fits DynamoDB's items. */
    private static final int BUCKETS = 128;

    /** The version of each bucket that has ever been written, and how many entries they hold together. */
    public record Head(
            @JsonProperty("versions") Map<Integer, Long> versions,
            @JsonProperty("entries") int entries) implements Stored {}

    /** One bucket. Its entries are named by {@link #brandEntry} and {@link #hostEntry}. */
    public record Part(
            @JsonProperty("version") long version,
            @JsonProperty("entries") Map<String, Hold> entries) implements Stored {}

    public static String brandEntry(String brandId) {
        return "brand:" + brandId;
    }

    public static String hostEntry(String host) {
        return "host:" + host;
    }

    /** Part of the stored format; the Java language fixes this hash. */
    public static int bucketOf(String entry) {
        return Math.floorMod(entry.hashCode(), BUCKETS);
    }

    public static Key bucketKey(int bucket) {
        return TableName.LINKS.key("stop#" + bucket);
    }

    public Optional<Hold> onBrand(String brandId) {
        return find(brandEntry(brandId));
    }

    /** A block on a host covers its subdomains. */
    public Optional<Hold> onHost(String host) {
        if (parts.isEmpty()) {
            return Optional.empty();
        }
        return Hosts.withParents(host).stream()
                .flatMap(name -> find(hostEntry(name)).stream())
                .findFirst();
    }

    private Optional<Hold> find(String entry) {
        return Optional.ofNullable(parts.get(bucketOf(entry)))
                .map(part -> part.entries().get(entry));
    }
}
