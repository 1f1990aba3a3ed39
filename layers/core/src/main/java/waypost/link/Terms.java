package waypost.link;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a link's owner chooses.
 *
 * @param destination none on a personal link, whose campaign's template is filled with {@code values}
 * @param sender the SMS sender header that must come before the code; else the campaign's, if any
 * @param routing none where it would be {@link Routing#PLAIN}, which keeps millions of personal links small
 */
public record Terms(
        @Nullable Destination destination,
        @Nullable String campaignId,
        Map<String, String> values,
        @Nullable String sender,
        @Nullable Instant expiresAt,
        @Nullable String title,
        List<String> tags,
        @Nullable Routing routing,
        @Nullable PasswordHash password,
        @Nullable Long maxClicks) {

    public static Terms to(Destination destination) {
        return new Terms(destination, null, Map.of(), null, null, null, List.of(), null, null, null);
    }

    public static Terms personal(String campaignId, Map<String, String> values) {
        return new Terms(null, campaignId, values, null, null, null, List.of(), null, null, null);
    }

    public Terms expiringAt(Instant time) {
        return new Terms(destination, campaignId, values, sender, time, title, tags, routing, password, maxClicks);
    }

    public Routing effectiveRouting() {
        return routing == null ? Routing.PLAIN : routing;
    }

    /** Every destination that is stored in the link itself. */
    public Stream<Destination> destinations() {
        return Stream.concat(Stream.ofNullable(destination), effectiveRouting().destinations());
    }
}
