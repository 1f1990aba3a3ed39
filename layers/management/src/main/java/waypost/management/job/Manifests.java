package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import waypost.core.storage.Bucket;
import waypost.core.storage.JsonLines;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.SortKeys;
import waypost.core.storage.Stored;
import waypost.core.storage.Warehouse;
import waypost.management.link.LinkRow;

/**
 * The permanent record of the links that jobs made, which are in no index. Each chunk of a job leaves one part, after
 * its links exist. A part has the links as they were made, and their items have them as they are.
 */
public final class Manifests {
    public static final String PREFIX = "manifests/";

    /** A row whose key had a link already, which is in the manifest of the job that made it. */
    public record Reuse(
            @JsonProperty("link_id") String linkId,
            @JsonProperty("file_row") long fileRow) implements Stored {}

    /** Each is a stage of the query, of which Trino allows 100 or more. */
    private static final int MAX_SCANS = 24;

    private final ObjectStore objects;

    public Manifests(ObjectStore objects) {
        this.objects = objects;
    }

    /**
     * SQL for the lines of some jobs. Athena takes a list of up to 1,000 jobs and Trino only one, so each job has a scan of its
     * own for as long as they are few.
     *
     * @param select up to the name of a table that is partitioned by brand and job
     */
    public static String ofJobs(String select, String brandId, List<String> jobIds) {
        // A list in SQL cannot be empty.
        List<String> named = jobIds.isEmpty() ? List.of("none") : jobIds;
        return named.stream()
                .map(Warehouse::literal)
                .gather(Gatherers.windowFixed(Math.ceilDiv(named.size(), MAX_SCANS)))
                .map(some -> "%s WHERE brand = %s AND job IN (%s)"
                        .formatted(select, Warehouse.literal(brandId), String.join(", ", some)))
                .collect(Collectors.joining(" UNION ALL "));
    }

    /** Stores a chunk's part. A chunk that runs again stores the same one. */
    public void write(String brandId, String jobId, int chunk, List<LinkRow> entries) {
        JsonLines.write(objects, Bucket.WAREHOUSE, PREFIX + name(brandId, jobId, chunk), entries.stream());
    }

    /** Stores a chunk's part of the table {@code job_reuses}. */
    public void writeReuses(String brandId, String jobId, int chunk, List<Reuse> rows) {
        JsonLines.write(objects, Bucket.WAREHOUSE, "reuses/" + name(brandId, jobId, chunk), rows.stream());
    }

    /** A chunk's entries in the upload's order; none if the chunk has made no link. */
    public List<LinkRow> part(String brandId, String jobId, int chunk) {
        return part(PREFIX + name(brandId, jobId, chunk));
    }

    /** All of a job's links so far, read a part at a time. */
    public Stream<LinkRow> entries(String brandId, String jobId) {
        return objects.list(Bucket.WAREHOUSE, PREFIX + brandId + "/" + jobId + "/")
                .flatMap(object -> part(object.key()).stream());
    }

    private List<LinkRow> part(String key) {
        return JsonLines.read(objects, Bucket.WAREHOUSE, key, LinkRow.class).orElse(List.of());
    }

    private static String name(String brandId, String jobId, int chunk) {
        return brandId + "/" + jobId + "/" + SortKeys.of(chunk) + ".json.gz";
    }
}
