package waypost.core.campaign;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;
import waypost.core.routing.Routing;
import waypost.core.routing.Utm;

/**
 * What a campaign's owner may change.
 *
 * @param routing none where it would be {@link Routing#PLAIN}. Its destinations and UTM values may hold placeholders
 * @param keyColumn the column that identifies a recipient, who then has one link whatever the file
 * @param segments the columns by which reports can be cut
 */
public record CampaignSettings(
        @JsonProperty("name") String name,
        @JsonProperty("destination") Template destination,
        @JsonProperty("sendAt") @Nullable Instant sendAt,
        @JsonProperty("expiresAt") @Nullable Instant expiresAt,
        @JsonProperty("routing") @Nullable Routing routing,
        @JsonProperty("keyColumn") @Nullable String keyColumn,
        @JsonProperty("segments") List<String> segments,
        @JsonProperty("folder") @Nullable String folder,
        @JsonProperty("archived") boolean archived) {

    public CampaignSettings inFolder(@Nullable String other) {
        return new CampaignSettings(
                name, destination, sendAt, expiresAt, routing, keyColumn, segments, other, archived);
    }

    public Routing effectiveRouting() {
        return routing == null ? Routing.PLAIN : routing;
    }

    /** Those of the UTM values and the fallback, which a link with a destination of its own still follows. */
    public List<String> placeholdersBesideOwnDestination() {
        return placeholdersOf(Optional.ofNullable(effectiveRouting().fallback()).map(Destination::url).stream());
    }

    /** Everywhere that the campaign can lead, its main destination first. */
    public Stream<Template> templates() {
        return Stream.concat(
                Stream.of(destination), effectiveRouting().destinations().map(each -> new Template(each.url())));
    }

    /** Those of all its destinations and UTM values, once each, in order. */
    public List<String> placeholders() {
        return placeholdersOf(templates().map(Template::url));
    }

    private List<String> placeholdersOf(Stream<String> urls) {
        Stream<String> utm =
                Optional.ofNullable(effectiveRouting().utm()).stream().flatMap(Utm::values);
        return Stream.concat(urls, utm)
                .flatMap(text -> Placeholders.namesIn(text).stream())
                .distinct()
                .toList();
    }
}
