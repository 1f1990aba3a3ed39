package waypost.housekeeping.snapshot;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.core.storage.Bucket;
import waypost.core.storage.JsonLines;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Stored;

/** The files under {@code snapshots/}. Each is replaced whole, so a query sees a line's old form or its new one. */
final class SnapshotFiles {
    private final ObjectStore objects;

    SnapshotFiles(ObjectStore objects) {
        this.objects = objects;
    }

    void write(String name, Stream<? extends Stored> lines) {
        JsonLines.write(objects, Bucket.WAREHOUSE, keyOf(name), lines);
    }

    /** Keeps those of a file's lines that pass a test, and adds others. A missing file is an empty one. */
    <T extends Stored> void patch(String name, Class<T> type, Predicate<T> kept, Collection<T> added) {
        try (Stream<T> old = read(name, type)) {
            write(name, Stream.concat(old.filter(kept), added.stream()));
        }
    }

    /** Puts each line in place of the one with its id, if there is one. */
    <T extends Stored> void replace(String name, Class<T> type, Function<T, String> id, Collection<T> lines) {
        if (!lines.isEmpty()) {
            Set<String> ids = lines.stream().map(id).collect(Collectors.toSet());
            patch(name, type, line -> !ids.contains(id.apply(line)), lines);
        }
    }

    /** Adds lines, given by their ids. Where the file has a line with the same id, {@code choice} picks between the two. */
    <T extends Stored> void merge(
            String name, Class<T> type, Function<T, String> id, Map<String, T> lines, BinaryOperator<T> choice) {
        Map<String, T> left = new LinkedHashMap<>(lines);
        try (Stream<T> old = read(name, type)) {
            Stream<T> kept = old.map(line -> {
                T other = left.remove(id.apply(line));
                return other == null ? line : choice.apply(line, other);
            });
            // Which lines are left is known only once the old ones have all been read.
            write(name, Stream.concat(kept, Stream.of(left).flatMap(rest -> rest.values().stream())));
        }
    }

    private <T extends Stored> Stream<T> read(String name, Class<T> type) {
        return JsonLines.stream(objects, Bucket.WAREHOUSE, keyOf(name), type).orElseGet(Stream::empty);
    }

    private static String keyOf(String name) {
        return "snapshots/" + name + ".json.gz";
    }
}
