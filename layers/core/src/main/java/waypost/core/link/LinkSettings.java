package waypost.core.link;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;

/**
 * All that a link's owner chooses.
 *
 * @param destination none on a personal link, whose campaign's template is filled with {@code values}
 * @param sender the SMS sender header that must come before the code; else the campaign's, if any
 * @param routing none where it would be {@link Routing#PLAIN}, which keeps millions of personal links small
 */
public record LinkSettings(
        @JsonProperty("destination") @Nullable Destination destination,
        @JsonProperty("campaignId") @Nullable String campaignId,
        @JsonProperty("values") Map<String, String> values,
        @JsonProperty("sender") @Nullable String sender,
        @JsonProperty("expiresAt") @Nullable Instant expiresAt,
        @JsonProperty("title") @Nullable String title,
        @JsonProperty("tags") List<String> tags,
        @JsonProperty("routing") @Nullable Routing routing,
        @JsonProperty("password") @Nullable PasswordHash password,
        @JsonProperty("maxClicks") @Nullable Long maxClicks) {

    public static LinkSettings to(Destination destination) {
        return new LinkSettings(destination, null, Map.of(), null, null, null, List.of(), null, null, null);
    }

    public static LinkSettings personal(String campaignId, Map<String, String> values) {
        return new LinkSettings(null, campaignId, values, null, null, null, List.of(), null, null, null);
    }

    public LinkSettings expiringAt(Instant time) {
        return new LinkSettings(
                destination, campaignId, values, sender, time, title, tags, routing, password, maxClicks);
    }

    public Routing effectiveRouting() {
        return routing == null ? Routing.PLAIN : routing;
    }

    /** Every destination that is stored in the link itself. */
    public Stream<Destination> destinations() {
        return Stream.concat(Stream.ofNullable(destination), effectiveRouting().destinations());
    }
}
