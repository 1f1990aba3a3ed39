package waypost.housekeeping.close;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import waypost.core.storage.Bucket;
import waypost.core.storage.JsonLines;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Parallel;
import waypost.core.storage.Stored;
import waypost.core.storage.Tokens;
import waypost.core.storage.Warehouse;
import waypost.housekeeping.sql.SqlScript;

/**
 * The files of the close's own tables, under {@code close-work/FOLDER/FILES/}. Each attempt writes a set under a new
 * name and gives that name, so an interrupted attempt is never read.
 */
public final class WorkFiles {
    private static final String PREFIX = "close-work/";
    private static final int DELETES_AT_ONCE = 16;

    private final Warehouse warehouse;
    private final ObjectStore objects;

    public WorkFiles(Warehouse warehouse, ObjectStore objects) {
        this.warehouse = warehouse;
        this.objects = objects;
    }

    String unload(String folder, SqlScript script) {
        String files = Tokens.id("files");
        warehouse.unload(script.sql(), prefix(folder, files));
        return files;
    }

    /** Gives each part a folder of its own. */
    String unloadFacts(SqlScript script) {
        String files = Tokens.id("files");
        warehouse.unload(script.sql(), prefix("facts", files), "part_number");
        return files;
    }

    String write(String folder, Stream<? extends Stored> lines) {
        String files = Tokens.id("files");
        JsonLines.write(objects, Bucket.WAREHOUSE, prefix(folder, files) + "all.json.gz", lines);
        return files;
    }

    List<String> list() {
        return objects.list(Bucket.WAREHOUSE, PREFIX)
                .map(ObjectStore.Entry::key)
                .toList();
    }

    void deleteAllBut(List<String> keys, Set<String> keptFiles) {
        Parallel.forEach(
                keys.stream()
                        .filter(key -> keptFiles.stream().noneMatch(files -> key.contains("/" + files + "/")))
                        .toList(),
                DELETES_AT_ONCE,
                key -> objects.delete(Bucket.WAREHOUSE, key));
    }

    private static String prefix(String folder, String files) {
        return PREFIX + folder + "/" + files + "/";
    }
}
