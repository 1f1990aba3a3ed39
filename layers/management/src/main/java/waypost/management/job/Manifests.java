package waypost.management.job;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.http.Destination;
import waypost.core.link.Code;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.storage.Bucket;
import waypost.core.storage.JsonLines;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.SortKeys;
import waypost.core.storage.Stored;

/**
 * The permanent record of the links that jobs made, which are in no index. Each chunk of a job leaves one part, after
 * its links exist. A part tells how links were born; their items tell how they stand now.
 */
public final class Manifests {
    public static final String PREFIX = "manifests/";
    public static final int FORMAT = 1;

    /**
     * One line of a part. Its names are columns in the warehouse.
     *
     * @param row the row's number in the upload, as a spreadsheet shows it
     * @param destination none on a personal link, which has {@code values}
     */
    public record Entry(
            @JsonProperty("format_version") int format,
            @JsonProperty("link_id") String linkId,
            @JsonProperty("domain") Domain domain,
            @JsonProperty("code") Code code,
            @JsonProperty("brand_id") String brandId,
            @JsonProperty("campaign_id") @Nullable String campaignId,
            @JsonProperty("job_id") String jobId,
            @JsonProperty("file_row") long row,
            @JsonProperty("destination") @Nullable Destination destination,
            @JsonProperty("placeholder_values") Map<String, String> values,
            @JsonProperty("created_at") Instant createdAt,
            @JsonProperty("expires_at") @Nullable Instant expiresAt,
            @JsonProperty("title") @Nullable String title)
            implements Stored {
        public Entry {
            if (format > FORMAT) {
                throw new IllegalStateException("manifest format " + format + " is from a later release");
            }
        }

        public static Entry of(Link link, long row) {
            return new Entry(
                    FORMAT,
                    link.key().id(),
                    link.key().domain(),
                    link.key().code(),
                    link.brandId(),
                    link.settings().campaignId(),
                    requireNonNull(link.creation().jobId()),
                    row,
                    link.settings().destination(),
                    link.settings().values(),
                    link.creation().at(),
                    link.settings().expiresAt(),
                    link.settings().title());
        }

        public LinkKey key() {
            return new LinkKey(domain, code);
        }
    }

    private final ObjectStore objects;

    public Manifests(ObjectStore objects) {
        this.objects = objects;
    }

    /** Stores a chunk's part. A chunk that runs again stores the same one. */
    public void write(String brandId, String jobId, int chunk, List<Entry> entries) {
        JsonLines.write(objects, Bucket.WAREHOUSE, key(brandId, jobId, chunk), entries.stream());
    }

    /** A chunk's entries in the upload's order; none if the chunk has made no link. */
    public List<Entry> part(String brandId, String jobId, int chunk) {
        return part(key(brandId, jobId, chunk));
    }

    /** All of a job's links so far, read a part at a time. */
    public Stream<Entry> entries(String brandId, String jobId) {
        return under(PREFIX + brandId + "/" + jobId + "/");
    }

    /** The links of all a brand's jobs. */
    public Stream<Entry> entries(String brandId) {
        return under(PREFIX + brandId + "/");
    }

    private Stream<Entry> under(String prefix) {
        return objects.list(Bucket.WAREHOUSE, prefix).flatMap(object -> part(object.key()).stream());
    }

    private List<Entry> part(String key) {
        return JsonLines.read(objects, Bucket.WAREHOUSE, key, Entry.class).orElse(List.of());
    }

    private static String key(String brandId, String jobId, int chunk) {
        return PREFIX + brandId + "/" + jobId + "/" + SortKeys.of(chunk) + ".json.gz";
    }
}
