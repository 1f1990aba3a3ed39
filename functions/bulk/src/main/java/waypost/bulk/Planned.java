package waypost.bulk;

import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.job.Outcome;
import waypost.link.Destination;
import waypost.link.Link;
import waypost.sheet.Row;

/**
 * A row as it waits in a chunk. It is judged once, when it is read: were it judged on each run, a change to the brand's
 * rules between two runs could leave a link that the result calls an error.
 *
 * @param destination a recipient's own, in place of the campaign's template
 * @param links those that an imported row asks for
 */
record Planned(
        long row,
        List<String> cells,
        @Nullable String error,
        @Nullable Destination destination,
        List<Link> links) {
    static Planned of(long row, List<String> cells) {
        return new Planned(row, cells, null, null, List.of());
    }

    static Planned refused(Row row, String error) {
        return new Planned(row.number(), row.cells(), error, null, List.of());
    }

    Outcome outcome(@Nullable String shortUrl, @Nullable String finalError) {
        return new Outcome(row, cells, shortUrl, finalError);
    }
}
