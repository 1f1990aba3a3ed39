package waypost.bulk.export;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.bulk.sheet.Columns;
import waypost.core.storage.Stored;
import waypost.management.job.Job;
import waypost.management.job.JobPlan;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSources;
import waypost.management.job.JobSpec;
import waypost.management.job.RowResult;
import waypost.management.text.LooseName;
import waypost.management.text.Plural;

/**
 * Goes through a campaign's files, a job at a time, so that each link comes once and all rows have the same columns. A
 * link that is in several files comes with its row of the newest, which has any correction.
 */
public final class RecipientLists {

    /**
     * The jobs and the columns are fixed at the start.
     *
     * @param columnKeys those of the jobs' own columns, which come first in the header
     * @param next the index of the job to read, from its {@code chunk} on
     * @param missing the jobs whose rows could not be read
     * @param withReuse those of the jobs in which some row reused a link
     * @param rows how many rows have been given out, where they are numbered afresh
     */
    public record Position(
            @JsonProperty("jobIds") List<String> jobIds,
            @JsonProperty("columnKeys") List<String> columnKeys,
            @JsonProperty("header") List<String> header,
            @JsonProperty("next") int next,
            @JsonProperty("chunk") int chunk,
            @JsonProperty("missing") List<String> missing,
            @JsonProperty("withReuse") List<String> withReuse,
            @JsonProperty("rows") long rows)
            implements Stored {

        public Position withRows(long count) {
            return new Position(jobIds, columnKeys, header, next, chunk, missing, withReuse, count);
        }

        private Position after(List<String> nowMissing) {
            return new Position(jobIds, columnKeys, header, next + 1, 0, nowMissing, withReuse, rows);
        }

        private Position at(int nextChunk) {
            return new Position(jobIds, columnKeys, header, next, nextChunk, missing, withReuse, rows);
        }
    }

    /** Some chunks of one job's rows. */
    public static final class Source {
        public final Job job;
        public final int firstChunk;
        public final int endChunk;

        /** No link of its rows is older. */
        public final Instant since;

        private final int[] places;
        private final BitSet listedElsewhere;

        private Source(Job job, int firstChunk, int endChunk, Instant since, int[] places, BitSet listedElsewhere) {
            this.job = job;
            this.firstChunk = firstChunk;
            this.endChunk = endChunk;
            this.since = since;
            this.places = places;
            this.listedElsewhere = listedElsewhere;
        }

        /** Whether the row has a link, and is the one row that stands for it. */
        public boolean lists(RowResult row) {
            return row.shortUrl() != null && !listedElsewhere.get(Math.toIntExact(row.row()));
        }

        /** The row's cells under the shared header. */
        public List<String> cells(RowResult row) {
            return Arrays.stream(places)
                    .mapToObj(place -> place < 0 ? "" : row.cells().get(place))
                    .collect(Collectors.toCollection(ArrayList::new));
        }
    }

    private final JobRepository jobs;
    private final RowQueries queries;
    private final int pageChunks;

    public RecipientLists(JobRepository jobs, RowQueries queries, int pageChunks) {
        this.jobs = jobs;
        this.queries = queries;
        this.pageChunks = pageChunks;
    }

    /** Refuses only if there are files, and none can be read. {@code added} are the columns that follow the files' own. */
    public Position start(String campaignId, @Nullable String jobId, List<String> added) {
        List<Job> all = jobs.withLinks(campaignId)
                .filter(job -> jobId == null || jobId.equals(job.id()))
                .toList();
        JobSources.requireAny(all);
        List<Job> sources = all.stream().filter(Job::hasResult).toList();
        // Files may differ in their columns and their order. The header has each column once.
        Map<String, String> columns = new LinkedHashMap<>();
        sources.forEach(source -> keyed(source).forEach(columns::putIfAbsent));
        return new Position(
                ids(sources.stream()),
                List.copyOf(columns.keySet()),
                new Columns(List.copyOf(columns.values())).followedBy(added),
                0,
                0,
                ids(all.stream().filter(job -> !job.hasResult())),
                ids(sources.stream().filter(job -> job.progress().reused() > 0)),
                0);
    }

    /** Hands over the next part of a job, if its files are still there. Gives nothing after the last. */
    public Optional<Position> readNext(Position from, Consumer<Source> reader) {
        if (from.next() == from.jobIds().size()) {
            return Optional.empty();
        }
        Job job = jobs.require(from.jobIds().get(from.next()));
        if (!job.hasResult()) {
            return Optional.of(from.after(
                    Stream.concat(from.missing().stream(), Stream.of(job.id())).toList()));
        }
        List<String> own = List.copyOf(keyed(job).keySet());
        int[] places = from.columnKeys().stream().mapToInt(own::indexOf).toArray();
        boolean reuses = job.progress().reused() > 0;
        // Of two jobs that ran at once, the older may have reused a link that the newer made.
        List<String> newer = from
                .jobIds()
                .subList(from.next() + 1, from.jobIds().size())
                .stream()
                .filter(id -> reuses || from.withReuse().contains(id))
                .toList();
        Instant since = reuses
                ? jobs.withLinks(((JobSpec.ForCampaign) job.spec()).campaignId())
                        .findFirst()
                        .orElse(job)
                        .createdAt()
                : job.createdAt();
        int chunks = job.requirePlan().chunks();
        int end = Math.min(chunks, from.chunk() + pageChunks);
        reader.accept(new Source(job, from.chunk(), end, since, places, queries.listedElsewhere(job, newer)));
        return Optional.of(end < chunks ? from.at(end) : from.after(from.missing()));
    }

    /** Leaving a file out in silence would make the list look complete. */
    public List<JobPlan.Note> notes(Position last) {
        List<JobPlan.Note> notes = new ArrayList<>();
        last.missing().stream()
                .limit(JobSources.MAX_NAMED)
                .map(jobs::require)
                .forEach(job -> notes.add(JobSources.missing(job)));
        if (last.missing().size() > JobSources.MAX_NAMED) {
            notes.add(new JobPlan.Note(
                    "rows_missing",
                    "The people of " + Plural.of(last.missing().size() - JobSources.MAX_NAMED, "more file")
                            + " are missing too."));
        }
        return notes;
    }

    private static List<String> ids(Stream<Job> some) {
        return some.map(Job::id).toList();
    }

    /** A job's columns in order, each under a key that the same column has in other files. */
    private static Map<String, String> keyed(Job source) {
        Map<String, String> columns = new LinkedHashMap<>();
        for (String name : source.requirePlan().layout().columns()) {
            String key = LooseName.of(name);
            while (columns.containsKey(key)) {
                key += "+";
            }
            columns.put(key, name);
        }
        return columns;
    }
}
