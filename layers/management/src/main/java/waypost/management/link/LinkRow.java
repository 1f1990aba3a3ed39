package waypost.management.link;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.http.Destination;
import waypost.core.link.Code;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.link.LinkState;
import waypost.core.routing.Utm;
import waypost.core.storage.Stored;

/**
 * A link in the warehouse: one line of a manifest or of a snapshot. Its stored names are columns in
 * {@code infra/athena/catalog.json}. Null and empty values are not stored, so a field costs nothing where it is unset.
 *
 * @param manifestFormat the format version, under the name that manifests give it
 * @param snapshotFormat the format version, under the name that snapshots give it
 * @param fileRow only in a manifest: the row's number in the upload, as a spreadsheet shows it
 * @param destination none on a personal link, which has {@code values}
 * @param state leaves out expiry times and the campaign. A manifest has none for an active link
 * @param variant none on a link that was made before its campaign had a split
 * @param segments only in a manifest
 * @param folder the link's own, as are the sender and the UTM values, so that a campaign's change is one line
 * @param updatedAt only in a snapshot
 */
public record LinkRow(
        @JsonProperty("format_version") @Nullable Integer manifestFormat,
        @JsonProperty("fmt") @Nullable Integer snapshotFormat,
        @JsonProperty("link_id") String linkId,
        @JsonProperty("domain") Domain domain,
        @JsonProperty("code") Code code,
        @JsonProperty("brand_id") String brandId,
        @JsonProperty("campaign_id") @Nullable String campaignId,
        @JsonProperty("job_id") @Nullable String jobId,
        @JsonProperty("file_row") @Nullable Long fileRow,
        @JsonProperty("destination") @Nullable Destination destination,
        @JsonProperty("placeholder_values") Map<String, String> values,
        @JsonProperty("title") @Nullable String title,
        @JsonProperty("tags") List<String> tags,
        @JsonProperty("standing") @Nullable LinkState state,
        @JsonProperty("created_at") Instant createdAt,
        @JsonProperty("expires_at") @Nullable Instant expiresAt,
        @JsonProperty("variant") @Nullable String variant,
        @JsonProperty("segments") Map<String, String> segments,
        @JsonProperty("first_link_id") @Nullable String firstLinkId,
        @JsonProperty("folder") @Nullable String folder,
        @JsonProperty("sender") @Nullable String sender,
        @JsonProperty("external_id") @Nullable String externalId,
        @JsonProperty("utm_source") @Nullable String utmSource,
        @JsonProperty("utm_medium") @Nullable String utmMedium,
        @JsonProperty("utm_campaign") @Nullable String utmCampaign,
        @JsonProperty("utm_term") @Nullable String utmTerm,
        @JsonProperty("utm_content") @Nullable String utmContent,
        @JsonProperty("created_by") @Nullable String createdBy,
        @JsonProperty("updated_at") @Nullable Instant updatedAt,
        @JsonProperty("earlier_clicks") @Nullable Long earlierClicks,
        @JsonProperty("metadata") Map<String, String> metadata)
        implements Stored {
    private static final int FORMAT = 1;

    public LinkRow {
        if (manifestFormat != null && manifestFormat > FORMAT) {
            throw new IllegalStateException("manifest format " + manifestFormat + " is from a later release");
        }
    }

    /** For a link as its job made it, when the only restriction that it can have is deactivation. */
    public static LinkRow inManifest(Link link, long fileRow) {
        return inManifest(link, fileRow, Map.of());
    }

    public static LinkRow inManifest(Link link, long fileRow, Map<String, String> segments) {
        return of(link, fileRow, link.restrictions().deactivated() ? LinkState.DEACTIVATED : null, segments);
    }

    public static LinkRow inSnapshot(Link link, LinkState state) {
        return of(link, null, state, Map.of());
    }

    public LinkKey key() {
        return new LinkKey(domain, code, LinkKey.isExact(linkId));
    }

    private static LinkRow of(
            Link link, @Nullable Long fileRow, @Nullable LinkState state, Map<String, String> segments) {
        boolean inManifest = fileRow != null;
        LinkSettings settings = link.settings();
        Utm utm = requireNonNullElse(settings.ownRouting().utm(), Utm.NONE);
        return new LinkRow(
                inManifest ? FORMAT : null,
                inManifest ? null : FORMAT,
                link.key().id(),
                link.key().domain(),
                link.key().code(),
                link.brandId(),
                settings.campaignId(),
                link.creation().jobId(),
                fileRow,
                settings.destination(),
                settings.values(),
                settings.title(),
                settings.tags(),
                state,
                link.creation().at(),
                settings.expiresAt(),
                link.creation().recipientOrUnknown().variant(),
                segments,
                link.creation().recipientOrUnknown().firstLinkId(),
                settings.folder(),
                settings.sender(),
                settings.externalId(),
                utm.source(),
                utm.medium(),
                utm.campaign(),
                utm.term(),
                utm.content(),
                link.creation().keyId(),
                inManifest ? null : link.updatedAt(),
                link.creation().earlierClicks(),
                settings.metadata());
    }
}
