package waypost.job;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import waypost.api.SchemaName;

/**
 * The sum of the chunks that are done.
 *
 * @param failed rows with an error, apart from those that were cancelled
 * @param errors the first of them
 */
public record Tally(int chunks, long rows, long created, long failed, List<RowError> errors) {
    public static final Tally NONE = new Tally(0, 0, 0, 0, List.of());
    public static final int MAX_ERRORS = 20;

    /** {@code row} is the number that a spreadsheet shows. */
    @SchemaName("JobRowError")
    public record RowError(long row, String error) {}

    public Tally plus(Tally other) {
        List<RowError> first = Stream.concat(errors.stream(), other.errors.stream())
                .sorted(Comparator.comparingLong(RowError::row))
                .limit(MAX_ERRORS)
                .toList();
        return new Tally(
                chunks + other.chunks, rows + other.rows, created + other.created, failed + other.failed, first);
    }
}
