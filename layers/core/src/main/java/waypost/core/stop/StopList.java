package waypost.core.stop;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import waypost.core.http.Destination;
import waypost.core.http.Hosts;
import waypost.core.storage.Key;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;

/**
 * A copy of the stop list. It is stored as buckets, with a head that names each bucket's version, so that a reader
 * checks one small item and reloads only what changed.
 *
 * @param pages the pages among the parts' entries, by host and then by path
 */
public record StopList(Map<Integer, Part> parts, Map<String, Map<String, List<Listing>>> pages) {
    public static final int MAX_ENTRIES = 25_000;

    /** Further places, for the entries that screening has found many links to lead to. */
    public static final int RESERVE = 5000;

    public static final Key HEAD = TableName.LINKS.key("stop");
    public static final StopList EMPTY = new StopList(Map.of());

    /** Enough that a full list of the longest hosts and reasons fits DynamoDB's items. */
    private static final int BUCKETS = 128;

    private static final String PAGE = "page:";

    /** The version of each bucket that has ever been written, and how many entries they hold together. */
    public record Head(
            @JsonProperty("versions") Map<Integer, Long> versions,
            @JsonProperty("entries") int entries) implements Stored {}

    /** One bucket. Its entries are named by {@link #brandEntry} and {@link #entryOf}. */
    public record Part(
            @JsonProperty("version") long version,
            @JsonProperty("entries") Map<String, Hold> entries) implements Stored {}

    public StopList(Map<Integer, Part> parts) {
        this(
                parts,
                parts.values().stream()
                        .flatMap(part -> part.entries().keySet().stream())
                        .filter(StopList::isPageEntry)
                        .map(entry -> Listing.ofText(entry.substring(PAGE.length())))
                        .collect(Collectors.groupingBy(Listing::host, Collectors.groupingBy(Listing::path))));
    }

    public static String brandEntry(String brandId) {
        return "brand:" + brandId;
    }

    public static String hostEntry(String host) {
        return "host:" + host;
    }

    public static String entryOf(Listing hostOrPage) {
        return hostOrPage.isHost() ? hostEntry(hostOrPage.host()) : PAGE + hostOrPage.text();
    }

    public static boolean isPageEntry(String entry) {
        return entry.startsWith(PAGE);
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

    /** Whether more than its host decides if a destination is blocked. */
    public boolean hasPagesOnHostOf(Destination destination) {
        return !pages.isEmpty() && destination.host().filter(pages::containsKey).isPresent();
    }

    /** Only a destination on a host that has blocked pages is taken apart. */
    public Optional<Hold> onPage(Destination destination) {
        Map<String, List<Listing>> byPath =
                pages.isEmpty() ? null : destination.host().map(pages::get).orElse(null);
        if (byPath == null) {
            return Optional.empty();
        }
        return Listing.of(destination)
                .flatMap(page -> byPath.getOrDefault(page.path(), List.of()).stream()
                        .filter(blocked -> blocked.coversPage(page))
                        .findFirst())
                .flatMap(this::holdOn);
    }

    /** A block on the destination's host or on its page. */
    public Optional<Hold> on(Destination destination) {
        return destination.host().flatMap(this::onHost).or(() -> onPage(destination));
    }

    /** The block on exactly this host or page. */
    public Optional<Hold> holdOn(Listing hostOrPage) {
        return find(entryOf(hostOrPage));
    }

    private Optional<Hold> find(String entry) {
        return Optional.ofNullable(parts.get(bucketOf(entry)))
                .map(part -> part.entries().get(entry));
    }
}
