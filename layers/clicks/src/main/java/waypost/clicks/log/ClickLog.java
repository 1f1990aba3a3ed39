package waypost.clicks.log;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import waypost.core.json.Json;
import waypost.core.storage.Bucket;
import waypost.core.storage.Gzip;
import waypost.core.storage.JsonLines;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.StorageException;
import waypost.core.storage.Tokens;

/**
 * The click log's small files: gzipped JSON lines under {@code click-log/day=DAY/source=SOURCE/}. Compaction replaces
 * them with Parquet within hours, so the whole log is read through the warehouse's {@code click_log}.
 */
public final class ClickLog {
    public static final String PREFIX = "click-log/";

    /** Starts a file's name, except in format 1. */
    private static final String BATCH = "batch-";

    /** The edge log that a line came from. */
    public enum Source {
        REALTIME("realtime"),
        STANDARD("standard");

        private final String folder;

        Source(String folder) {
            this.folder = folder;
        }
    }

    private final ObjectStore objects;

    public ClickLog(ObjectStore objects) {
        this.objects = objects;
    }

    public static String prefix(LocalDate day) {
        return PREFIX + "day=" + day + "/";
    }

    public static String prefix(LocalDate day, Source source) {
        return prefix(day) + "source=" + source.folder + "/";
    }

    /** Whether entries of format 1's click feed may point at the object. */
    public static boolean isInFormat1Feed(LocalDate day, String key) {
        String folder = prefix(day, Source.REALTIME);
        return key.startsWith(folder) && !key.startsWith(folder + BATCH);
    }

    /**
     * Writes one object for each day among the clicks.
     *
     * @param batch names these very lines, so that writing them again replaces the objects
     * @return each object's key, with its clicks
     */
    public Map<String, List<Click>> write(Source source, String batch, List<Click> clicks) {
        Map<String, List<Click>> written = new TreeMap<>();
        clicks.stream().collect(Collectors.groupingBy(Click::day)).forEach((day, ofDay) -> {
            String lines = ofDay.stream().map(Json::write).collect(Collectors.joining("\n", "", "\n"));
            // Compaction deletes a file by its name, so one name must never stand for two contents.
            String name = BATCH + Tokens.digest(batch + Tokens.digest(lines)).substring(0, 32) + ".json.gz";
            String key = prefix(day, source) + name;
            objects.put(Bucket.WAREHOUSE, key, Gzip.compress(lines));
            written.put(key, ofDay);
        });
        return written;
    }

    /** One object's clicks, in the order written. An object holds one batch, which fits in memory. */
    public List<Click> read(String key) {
        return JsonLines.read(objects, Bucket.WAREHOUSE, key, Click.class)
                .orElseThrow(() -> new StorageException("the click log has no object " + key));
    }
}
