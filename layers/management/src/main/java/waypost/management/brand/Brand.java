package waypost.management.brand;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Hosts;
import waypost.core.storage.Stored;

/**
 * A customer of the platform.
 *
 * @param destinationHosts {@code shop.example} is that host, {@code *.shop.example} its subdomains, {@code *} any
 * @param appSchemes schemes besides http and https that its links may lead to
 * @param defaultExpiryDays how long a single link lives unless it says otherwise
 * @param suspension why the brand may change nothing, if so; its links go on
 */
public record Brand(
        @JsonProperty("id") String id,
        @JsonProperty("name") String name,
        @JsonProperty("destinationHosts") List<String> destinationHosts,
        @JsonProperty("appSchemes") List<String> appSchemes,
        @JsonProperty("timeZone") ZoneId timeZone,
        @JsonProperty("defaultExpiryDays") @Nullable Integer defaultExpiryDays,
        @JsonProperty("requestsPerMinute") long requestsPerMinute,
        @JsonProperty("linksPerMonth") @Nullable Long linksPerMonth,
        @JsonProperty("suspension") @Nullable String suspension,
        @JsonProperty("createdAt") Instant createdAt)
        implements Stored {
    public boolean allowsHost(String host) {
        return destinationHosts.stream().anyMatch(pattern -> Hosts.matches(pattern, host));
    }
}
