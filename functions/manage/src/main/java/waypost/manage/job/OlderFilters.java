package waypost.manage.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.core.link.Link;
import waypost.management.job.Job;
import waypost.management.job.JobFiles;
import waypost.management.job.RowResult;
import waypost.management.link.LinkRepository;

/**
 * The filters of an earlier release's job hold only whole cells and links, so a look-up must work out how that job spelled
 * what is wanted.
 */
final class OlderFilters {
    /** So many chunks cost less to read than the guesses that would spare them, and no spelling is missed. */
    private static final int MAX_CHUNKS_READ_WHOLE = 30;

    /** Each spelling that is tried lets one chunk in a hundred through for nothing. */
    private static final int MAX_COUNTRIES = 3;

    private final JobFiles files;
    private final LinkRepository links;

    OlderFilters(JobFiles files, LinkRepository links) {
        this.files = files;
        this.links = links;
    }

    /** Whether the filters are no help, since the number could have any country's code before it. */
    boolean mustReadAll(Job job, RecipientQuery query) {
        return query.number().filter(number -> number.whole() != null).isPresent()
                && job.requirePlan().chunks() <= MAX_CHUNKS_READ_WHOLE;
    }

    /** The values to seek in the job's filters. */
    List<String> keys(Job job, RecipientQuery query) {
        List<String> keys = new ArrayList<>(List.of(query.plain()));
        query.number()
                .ifPresent(number -> number.spellings(number.whole() == null ? List.of() : countriesOf(job))
                        .forEach(keys::add));
        query.link().flatMap(links::find).flatMap(found -> urlIn(job, found)).ifPresent(keys::add);
        return keys;
    }

    /** The commonest in the first chunk. */
    private List<String> countriesOf(Job job) {
        Map<String, Long> counts = files.readResults(job, 0).stream()
                .flatMap(row -> row.cells().stream())
                .flatMap(cell -> PhoneNumber.parse(cell).stream())
                .flatMap(number -> Stream.ofNullable(number.country()))
                .collect(Collectors.groupingBy(code -> code, Collectors.counting()));
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MAX_COUNTRIES)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** A link's ticket names its job and row, and rows rise from chunk to chunk, so a dozen reads find any. */
    private Optional<String> urlIn(Job job, Link link) {
        String prefix = job.id() + ":";
        if (!link.creation().ticket().startsWith(prefix)) {
            return Optional.empty();
        }
        long row = Long.parseLong(link.creation().ticket().substring(prefix.length()));
        int low = 0;
        int high = job.requirePlan().chunks() - 1;
        while (low <= high) {
            int middle = (low + high) / 2;
            List<RowResult> rows = files.readResults(job, middle);
            if (row < rows.getFirst().row()) {
                high = middle - 1;
            } else if (row > rows.getLast().row()) {
                low = middle + 1;
            } else {
                return rows.stream()
                        .filter(result -> result.row() == row)
                        .findFirst()
                        .map(RowResult::shortUrl);
            }
        }
        return Optional.empty();
    }
}
