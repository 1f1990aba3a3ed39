package waypost.housekeeping.close;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.clicks.count.FinalRows;
import waypost.clicks.count.Subject;
import waypost.clicks.warehouse.DayRepository;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Warehouse;
import waypost.core.storage.Write;

/** Writes a day's final rows, in parts that each fit one task. */
public final class CloseParts {
    /** About a minute of work: a personal link costs two reads, and few of them a write. */
    private static final int REQUESTS_PER_PART = 200_000;

    private static final int SUBJECTS_AT_ONCE = 32;
    private static final Duration LIFETIME = Duration.ofDays(7);

    /**
     * A range of one kind of subject on one day.
     *
     * @param since the first day on which a member could have clicked before
     * @param liveClicks what the live rows said; none until the part is settled
     */
    record Part(
            @JsonProperty("number") int number,
            @JsonProperty("kind") Subject.Kind kind,
            @JsonProperty("day") LocalDate day,
            @JsonProperty("since") LocalDate since,
            @JsonProperty("first") String first,
            @JsonProperty("last") String last,
            @JsonProperty("liveClicks") @Nullable Long liveClicks)
            implements Stored {
        private Part settled(long live) {
            return new Part(number, kind, day, since, first, last, live);
        }
    }

    private final FinalRows rows;
    private final Warehouse warehouse;
    private final Tables tables;
    private final Clock clock;

    public CloseParts(FinalRows rows, Warehouse warehouse, Tables tables, Clock clock) {
        this.rows = rows;
        this.warehouse = warehouse;
        this.tables = tables;
        this.clock = clock;
    }

    /** A repeat finds the same parts, as nothing that it reads changes during a run. */
    void plan(CloseRun run) {
        List<Part> parts = new ArrayList<>();
        for (Subject.Kind kind : Subject.Kind.values()) {
            // A recipient is the same for ever. A visitor is the same for a brand's day, which touches two UTC days.
            boolean forEver = kind == Subject.Kind.CAMPAIGN;
            SqlScript ranges = SqlScript.of(
                    "parts",
                    Map.of(
                            "subject",
                            subjectOf(kind),
                            "day",
                            run.day(),
                            "from",
                            forEver ? DayRepository.FIRST_DAY : run.day().minusDays(1),
                            "to",
                            forEver
                                    ? LocalDate.ofInstant(run.startedAt(), ZoneOffset.UTC)
                                    : run.day().plusDays(1),
                            "size",
                            REQUESTS_PER_PART));
            for (SqlScript.Row range : ranges.read(warehouse, Stream::toList)) {
                LocalDate day = LocalDate.parse(range.text("day"));
                if (!run.skipped().contains(day)) {
                    LocalDate since = forEver ? LocalDate.parse(range.text("first_day")) : day.minusDays(1);
                    parts.add(new Part(
                            parts.size(),
                            kind,
                            day,
                            since,
                            range.text("first_subject"),
                            range.text("last_subject"),
                            null));
                }
            }
        }
        tables.writeEach(parts.stream()
                .<Write>map(part -> new Write.PutIfAbsent(toItem(run, part)))
                .toList());
    }

    void settle(CloseRun run, int number) {
        tables.get(key(run, number))
                .map(item -> item.read(Part.class))
                .filter(part -> part.liveClicks() == null)
                .ifPresent(part -> tables.put(toItem(run, part.settled(settle(part)))));
    }

    List<Integer> waiting(CloseRun run) {
        return all(run).filter(part -> part.liveClicks() == null)
                .map(Part::number)
                .toList();
    }

    /** What the brands' live rows said of the run's day. */
    long liveClicks(CloseRun run) {
        return all(run).filter(
                        part -> part.kind() == Subject.Kind.BRAND && part.day().equals(run.day()))
                .mapToLong(part -> requireNonNull(part.liveClicks()))
                .sum();
    }

    private long settle(Part part) {
        SqlScript facts = SqlScript.of(
                "facts",
                Map.of(
                        "subject", subjectOf(part.kind()),
                        "byJob",
                                new SqlScript.Expression(
                                        part.kind() == Subject.Kind.LINK ? "job_id IS NOT NULL" : "false"),
                        "member",
                                new SqlScript.Expression(part.kind() == Subject.Kind.CAMPAIGN ? "link_id" : "visitor"),
                        "from", part.since(),
                        "day", part.day(),
                        "first", part.first(),
                        "last", part.last()));
        return facts.read(
                warehouse,
                all -> all.gather(Facts.bySubject(part.kind(), part.day()))
                        .gather(Gatherers.mapConcurrent(SUBJECTS_AT_ONCE, rows::settle))
                        .mapToLong(FinalRows.Settled::liveClicks)
                        .sum());
    }

    private static SqlScript.Expression subjectOf(Subject.Kind kind) {
        return new SqlScript.Expression(kind.label() + "_id");
    }

    private Stream<Part> all(CloseRun run) {
        return tables.queryAll(Query.of(TableName.SCRATCH, key(run, 0).partition()))
                .map(item -> item.read(Part.class));
    }

    private Item toItem(CloseRun run, Part part) {
        return Item.of(key(run, part.number()), part).expiring(clock.instant().plus(LIFETIME));
    }

    private static Key key(CloseRun run, int number) {
        return TableName.SCRATCH.key("close#" + run.id(), SortKeys.of(number));
    }
}
