package waypost.housekeeping.close;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import waypost.clicks.count.Quarter;
import waypost.housekeeping.sql.SqlScript;

/**
 * How far a run has come with one day: first its own, and then each later closed day whose uniques it renews.
 *
 * @param files the names of the sets of files so far
 * @param part the part being settled, of {@code parts}
 * @param after the last subject of that part that is settled, or empty
 */
public record DayProgress(
        @JsonProperty("day") LocalDate day,
        @JsonProperty("files") Map<FileSet, String> files,
        @JsonProperty("parts") int parts,
        @JsonProperty("part") int part,
        @JsonProperty("after") String after) {
    /** Names a folder that nothing is written to, so that SQL finds no rows in a set that a run does without. */
    private static final String NO_FILES = "none";

    static DayProgress of(LocalDate day) {
        return new DayProgress(day, Map.of(), 0, 0, "");
    }

    String nameOf(FileSet set) {
        return files.getOrDefault(set, NO_FILES);
    }

    DayProgress with(FileSet set, String name) {
        Map<FileSet, String> more = new HashMap<>(files);
        more.put(set, name);
        return new DayProgress(day, more, parts, part, after);
    }

    DayProgress cutInto(int count) {
        return new DayProgress(day, files, count, 0, "");
    }

    DayProgress settledThrough(String subject) {
        return new DayProgress(day, files, parts, part, subject);
    }

    DayProgress atNextPart() {
        return new DayProgress(day, files, parts, part + 1, "");
    }

    boolean isSettled() {
        return part >= parts;
    }

    /** A script with the day and the names of its files filled in, and any further values. */
    SqlScript script(String name, Map<String, ?> further) {
        Map<String, Object> values = new HashMap<>(further);
        values.put("day", day);
        values.put("dayStartMs", Quarter.firstOf(day).start().toEpochMilli());
        for (FileSet set : FileSet.values()) {
            values.put(set.name().toLowerCase(Locale.ROOT), nameOf(set));
        }
        return SqlScript.of("close/" + name, values);
    }

    SqlScript script(String name) {
        return script(name, Map.of());
    }
}
