package waypost.clicks.log;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import waypost.core.storage.Bucket;
import waypost.core.storage.JsonLines;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.StorageException;
import waypost.core.storage.Tokens;

/** The click log's objects: gzipped JSON lines under {@code click-log/day=DAY/source=SOURCE/}. */
public final class ClickLog {
    public static final String PREFIX = "click-log/";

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

    /**
     * Writes one object for each day among the clicks.
     *
     * @param batch names these very lines, so that writing them again replaces the objects
     * @return each object's key, with its clicks
     */
    public Map<String, List<Click>> write(Source source, String batch, List<Click> clicks) {
        String name = Tokens.digest(batch).substring(0, 32) + ".json.gz";
        Map<String, List<Click>> written = new TreeMap<>();
        clicks.stream().collect(Collectors.groupingBy(Click::day)).forEach((day, ofDay) -> {
            String key = prefix(day, source) + name;
            JsonLines.write(objects, Bucket.WAREHOUSE, key, ofDay.stream());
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
