package waypost.management.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import waypost.core.http.Problem;
import waypost.core.json.Json;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Stored;

/**
 * Pages through what the chunks of some lists of jobs hold, from the newest job's last row backwards. A page reads a
 * bounded number of objects, so it may be short, or empty, and still have a cursor.
 *
 * @param chunks the chunks of a job that are worth reading, in rising order
 */
public record ChunkPager<T>(
        JobRepository jobs,
        int maxReads,
        Function<Job, List<Integer>> chunks,
        BiFunction<Job, Integer, List<T>> contents) {

    private static final int END = Integer.MAX_VALUE;

    /** What remains: the items before {@code index} in this chunk, the chunks before it, and the older jobs. */
    private record Position(
            @JsonProperty("job") String job,
            @JsonProperty("chunk") int chunk,
            @JsonProperty("index") int index) implements Stored {
        static Position decode(String cursor) {
            try {
                Position position = Json.read(new String(Base64.getUrlDecoder().decode(cursor), UTF_8), Position.class);
                if (position != null
                        && position.job != null
                        && position.job.matches("[\\w:.#-]{1,100}")
                        && position.index >= 0) {
                    return position;
                }
            } catch (IllegalArgumentException | UncheckedIOException unreadable) {
                // Refused below, like any other cursor that no list gave.
            }
            throw Problem.invalid("cursor", "use the nextCursor that this list gave, unchanged");
        }

        String encode() {
            return Base64.getUrlEncoder()
                    .withoutPadding()
                    .encodeToString(Json.write(this).getBytes(UTF_8));
        }
    }

    public Page<T> page(List<JobList> lists, PageRequest request) {
        String cursor = request.cursor();
        Position start = cursor == null ? null : Position.decode(cursor);
        // One job more than a page may read shows that there is a next page.
        Stream<Job> range = lists.stream()
                .flatMap(list -> jobs.backFrom(list, start == null ? null : start.job(), maxReads + 1)
                        .limit(maxReads + 1))
                .sorted(Comparator.comparing(Job::sortKey).reversed());
        List<T> items = new ArrayList<>();
        int reads = 0;
        for (Iterator<Job> stored = range.iterator(); stored.hasNext(); ) {
            Job job = stored.next();
            Position from =
                    start != null && start.job().equals(job.sortKey()) ? start : new Position(job.sortKey(), END, END);
            if (++reads > maxReads) {
                return new Page<>(items, from.encode());
            }
            for (int chunk : chunks.apply(job).reversed()) {
                if (chunk > from.chunk()) {
                    continue;
                }
                int index = chunk == from.chunk() ? from.index() : END;
                if (++reads > maxReads) {
                    return new Page<>(items, new Position(from.job(), chunk, index).encode());
                }
                List<T> content = contents.apply(job, chunk);
                for (index = Math.min(index, content.size()); index > 0; index--) {
                    if (items.size() == request.limit()) {
                        return new Page<>(items, new Position(from.job(), chunk, index).encode());
                    }
                    items.add(content.get(index - 1));
                }
            }
        }
        return new Page<>(items, null);
    }
}
