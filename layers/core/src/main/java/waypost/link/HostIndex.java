package waypost.link;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import waypost.storage.Index;
import waypost.storage.Item;
import waypost.storage.Query;
import waypost.storage.TableName;

/**
 * Leads from a destination host to the links, campaigns and jobs that have led there. A link's main host costs no
 * write of its own, since the link's item carries the entry; any other has a pointer item. Pointers are not removed on
 * an edit, so check what one leads to.
 */
public final class HostIndex {
    public enum Kind {
        LINK,
        CAMPAIGN,
        JOB
    }

    public record Target(Kind kind, String id) {
        public static Target of(LinkKey key) {
            return new Target(Kind.LINK, key.id());
        }

        private String name() {
            return kind.name().toLowerCase(Locale.ROOT) + "#" + id;
        }
    }

    private HostIndex() {}

    /** An item to store, so that the target is found under the host. */
    public static Item pointer(String host, Target target) {
        return enter(Item.of(TableName.LINKS.key(target.name(), "host#" + host), Map.of()), host, target);
    }

    /** The entries of a host and of its subdomains. */
    public static Query under(String host) {
        return Query.of(TableName.LINKS, Index.BY_TOPIC, partition(host)).startingWith(reversed(host));
    }

    /** What an item that {@link #under} found leads to. */
    public static Target targetOf(Item entry) {
        String[] parts =
                requireNonNull(entry.indexes().get(Index.BY_TOPIC)).sort().split("#", 3);
        return new Target(Kind.valueOf(parts[1].toUpperCase(Locale.ROOT)), parts[2]);
    }

    static Item enter(Item item, String host, Target target) {
        return item.indexed(Index.BY_TOPIC, partition(host), reversed(host) + "#" + target.name());
    }

    /** The last two labels, so that a site's subdomains share a partition. */
    private static String partition(String host) {
        return "host#" + host.substring(host.lastIndexOf('.', host.lastIndexOf('.') - 1) + 1);
    }

    private static String reversed(String host) {
        return String.join(".", List.of(host.split("\\.", -1)).reversed()) + ".";
    }
}
