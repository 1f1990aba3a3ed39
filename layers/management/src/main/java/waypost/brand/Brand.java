package waypost.brand;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.link.Hosts;
import waypost.storage.Index;
import waypost.storage.Item;
import waypost.storage.Key;
import waypost.storage.Query;
import waypost.storage.SortKeys;
import waypost.storage.TableName;

/**
 * A customer of the platform.
 *
 * @param destinationHosts {@code shop.example} is that host, {@code *.shop.example} its subdomains, {@code *} any
 * @param appSchemes schemes besides http and https that its links may lead to
 * @param defaultExpiryDays how long a single link lives unless it says otherwise
 * @param suspension why the brand may change nothing, if so; its links go on
 */
public record Brand(
        String id,
        String name,
        List<String> destinationHosts,
        List<String> appSchemes,
        ZoneId timeZone,
        @Nullable Integer defaultExpiryDays,
        long requestsPerMinute,
        @Nullable Long linksPerMonth,
        @Nullable String suspension,
        Instant createdAt) {

    public static Key storageKey(String id) {
        return TableName.CONTROL.key("brand#" + id);
    }

    /** Every brand, oldest first. */
    public static Query all() {
        return Query.of(TableName.CONTROL, Index.BY_TOPIC, "brands");
    }

    public boolean allowsHost(String host) {
        return destinationHosts.stream().anyMatch(pattern -> Hosts.matches(pattern, host));
    }

    public Item toItem() {
        return Item.of(storageKey(id), this).indexed(Index.BY_TOPIC, "brands", SortKeys.of(createdAt) + "#" + id);
    }
}
