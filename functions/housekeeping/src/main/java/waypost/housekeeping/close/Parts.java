package waypost.housekeeping.close;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.count.FinalRows;
import waypost.count.Subject;
import waypost.home.Home;
import waypost.storage.Item;
import waypost.storage.Key;
import waypost.storage.Query;
import waypost.storage.SortKeys;
import waypost.storage.TableName;
import waypost.storage.Write;
import waypost.warehouse.DayRecords;

/** Writes a day's final rows, in parts that each fit one task. */
final class Parts {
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
            int number,
            Subject.Kind kind,
            LocalDate day,
            LocalDate since,
            String first,
            String last,
            @Nullable Long liveClicks) {
        private Part settled(long live) {
            return new Part(number, kind, day, since, first, last, live);
        }
    }

    private final Home home;

    Parts(Home home) {
        this.home = home;
    }

    /** A repeat finds the same parts, as nothing that it reads changes during a run. */
    void plan(Run run) {
        List<Part> parts = new ArrayList<>();
        for (Subject.Kind kind : Subject.Kind.values()) {
            // A recipient is the same for ever. A visitor is the same for a brand's day, which touches two UTC days.
            boolean forEver = kind == Subject.Kind.CAMPAIGN;
            Script ranges = Script.of(
                    "parts",
                    Map.of(
                            "subject",
                            subjectOf(kind),
                            "day",
                            run.day(),
                            "from",
                            forEver ? DayRecords.FIRST_DAY : run.day().minusDays(1),
                            "to",
                            forEver
                                    ? LocalDate.ofInstant(run.startedAt(), ZoneOffset.UTC)
                                    : run.day().plusDays(1),
                            "size",
                            REQUESTS_PER_PART));
            for (Script.Row range : ranges.read(home.warehouse(), Stream::toList)) {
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
        home.tables()
                .writeEach(parts.stream()
                        .<Write>map(part -> new Write.PutIfAbsent(toItem(run, part)))
                        .toList());
    }

    void settle(Run run, int number) {
        home.tables()
                .get(key(run, number))
                .map(item -> item.read(Part.class))
                .filter(part -> part.liveClicks() == null)
                .ifPresent(part -> home.tables().put(toItem(run, part.settled(settle(part)))));
    }

    List<Integer> waiting(Run run) {
        return all(run).filter(part -> part.liveClicks() == null)
                .map(Part::number)
                .toList();
    }

    /** What the brands' live rows said of the run's day. */
    long liveClicks(Run run) {
        return all(run).filter(
                        part -> part.kind() == Subject.Kind.BRAND && part.day().equals(run.day()))
                .mapToLong(part -> requireNonNull(part.liveClicks()))
                .sum();
    }

    private long settle(Part part) {
        FinalRows rows = new FinalRows(home.tables());
        Script facts = Script.of(
                "facts",
                Map.of(
                        "subject", subjectOf(part.kind()),
                        "byJob",
                                new Script.Expression(
                                        part.kind() == Subject.Kind.LINK ? "job_id IS NOT NULL" : "false"),
                        "member", new Script.Expression(part.kind() == Subject.Kind.CAMPAIGN ? "link_id" : "visitor"),
                        "from", part.since(),
                        "day", part.day(),
                        "first", part.first(),
                        "last", part.last()));
        return facts.read(
                home.warehouse(),
                all -> all.gather(Facts.bySubject(part.kind(), part.day()))
                        .gather(Gatherers.mapConcurrent(SUBJECTS_AT_ONCE, rows::settle))
                        .mapToLong(FinalRows.Settled::liveClicks)
                        .sum());
    }

    private static Script.Expression subjectOf(Subject.Kind kind) {
        return new Script.Expression(kind.label() + "_id");
    }

    private Stream<Part> all(Run run) {
        return home.tables()
                .queryAll(Query.of(TableName.SCRATCH, key(run, 0).partition()))
                .map(item -> item.read(Part.class));
    }

    private Item toItem(Run run, Part part) {
        return Item.of(key(run, part.number()), part)
                .expiring(home.clock().instant().plus(LIFETIME));
    }

    private static Key key(Run run, int number) {
        return TableName.SCRATCH.key("close#" + run.id(), SortKeys.of(number));
    }
}
