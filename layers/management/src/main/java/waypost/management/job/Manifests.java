package waypost.management.job;

import java.util.List;
import java.util.stream.Stream;
import waypost.core.storage.Bucket;
import waypost.core.storage.JsonLines;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.SortKeys;
import waypost.management.link.LinkRow;

/**
 * The permanent record of the links that jobs made, which are in no index. Each chunk of a job leaves one part, after
 * its links exist. A part has the links as they were made, and their items have them as they are.
 */
public final class Manifests {
    public static final String PREFIX = "manifests/";

    private final ObjectStore objects;

    public Manifests(ObjectStore objects) {
        this.objects = objects;
    }

    /** Stores a chunk's part. A chunk that runs again stores the same one. */
    public void write(String brandId, String jobId, int chunk, List<LinkRow> entries) {
        JsonLines.write(objects, Bucket.WAREHOUSE, key(brandId, jobId, chunk), entries.stream());
    }

    /** A chunk's entries in the upload's order; none if the chunk has made no link. */
    public List<LinkRow> part(String brandId, String jobId, int chunk) {
        return part(key(brandId, jobId, chunk));
    }

    /** All of a job's links so far, read a part at a time. */
    public Stream<LinkRow> entries(String brandId, String jobId) {
        return under(PREFIX + brandId + "/" + jobId + "/");
    }

    /** The links of all a brand's jobs. */
    public Stream<LinkRow> entries(String brandId) {
        return under(PREFIX + brandId + "/");
    }

    private Stream<LinkRow> under(String prefix) {
        return objects.list(Bucket.WAREHOUSE, prefix).flatMap(object -> part(object.key()).stream());
    }

    private List<LinkRow> part(String key) {
        return JsonLines.read(objects, Bucket.WAREHOUSE, key, LinkRow.class).orElse(List.of());
    }

    private static String key(String brandId, String jobId, int chunk) {
        return PREFIX + brandId + "/" + jobId + "/" + SortKeys.of(chunk) + ".json.gz";
    }
}
