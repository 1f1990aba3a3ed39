package waypost.core.link;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.List;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Query;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;

/**
 * Leads from a destination host to the links, campaigns and jobs that have led there. A link's main host costs no
 * write of its own, since the link's item carries the entry; any other has a pointer item. Pointers are not removed on
 * an edit, so check what one leads to.
 */
public final class HostIndex {
    public enum Kind {
        LINK("link"),
        CAMPAIGN("campaign"),
        JOB("job");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        /** Its name in keys and in JSON. */
        @JsonValue
        public String label() {
            return label;
        }
    }

    /** A link, campaign or job that leads to a host. */
    public record Source(
            @JsonProperty("kind") Kind kind,
            @JsonProperty("id") String id) implements Stored {
        public static Source of(LinkKey key) {
            return new Source(Kind.LINK, key.id());
        }

        private String name() {
            return kind.label() + "#" + id;
        }
    }

    /** A pointer item says all that it has to say in its keys. */
    private record Pointer() implements Stored {}

    private HostIndex() {}

    /** An item to store, so that the source is found under the host. */
    public static Item pointer(String host, Source source) {
        return enter(Item.of(TableName.LINKS.key(source.name(), "host#" + host), new Pointer()), host, source);
    }

    /** The entries of a host and of its subdomains. */
    public static Query under(String host) {
        return Query.of(TableName.LINKS, Index.BY_TOPIC, partition(host)).startingWith(reversed(host));
    }

    /** What an item that {@link #under} found leads to. */
    public static Source sourceOf(Item entry) {
        String[] parts =
                requireNonNull(entry.indexes().get(Index.BY_TOPIC)).sort().split("#", 3);
        Kind kind = Arrays.stream(Kind.values())
                .filter(each -> each.label().equals(parts[1]))
                .findFirst()
                .orElseThrow();
        return new Source(kind, parts[2]);
    }

    static Item enter(Item item, String host, Source source) {
        return item.indexed(Index.BY_TOPIC, partition(host), reversed(host) + "#" + source.name());
    }

    /** The last two labels, so that a site's subdomains share a partition. */
    private static String partition(String host) {
        return "host#" + host.substring(host.lastIndexOf('.', host.lastIndexOf('.') - 1) + 1);
    }

    private static String reversed(String host) {
        return String.join(".", List.of(host.split("\\.", -1)).reversed()) + ".";
    }
}
