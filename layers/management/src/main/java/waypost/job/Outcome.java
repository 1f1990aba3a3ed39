package waypost.job;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row of a job's result. An export's rows have only cells. */
public record Outcome(
        long row,
        List<String> cells,
        @Nullable String shortUrl,
        @Nullable String error) {
    /** The values by which a recipient can be looked up. */
    Stream<String> values() {
        return Stream.concat(cells.stream(), Stream.ofNullable(shortUrl));
    }
}
