package waypost.housekeeping.report;

import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import waypost.clicks.count.SealedDays;
import waypost.clicks.warehouse.ClickAnswer;
import waypost.clicks.warehouse.ClickQuestion;
import waypost.core.storage.Warehouse;
import waypost.housekeeping.snapshot.Snapshots;

/** Answers a filtered report, in one query. */
public final class ClickQuery {
    private final Snapshots snapshots;
    private final LinkSourceFinder sources;
    private final SealedDays days;
    private final Warehouse warehouse;
    private final Clock clock;

    public ClickQuery(
            Snapshots snapshots, LinkSourceFinder sources, SealedDays days, Warehouse warehouse, Clock clock) {
        this.snapshots = snapshots;
        this.sources = sources;
        this.days = days;
        this.warehouse = warehouse;
        this.clock = clock;
    }

    /** Whoever has just tagged a link expects its clicks under that tag, so the snapshot comes first. Without one there is no answer. */
    public Optional<QuestionRunner.Result> run(ClickQuestion question) {
        Instant start = clock.instant();
        Optional<Instant> copied = question.followsEdits() ? snapshots.catchUp(question.brandId()) : Optional.of(start);
        return copied.map(upTo -> {
            Instant editsUpTo = upTo.isBefore(start) ? upTo : null;
            ClickSql sql = new ClickSql(question, sources.of(question), firstOpenDay(question));
            ClickAnswer answer = sql.script().read(warehouse, rows -> new ClickSums(sql).of(rows, editsUpTo));
            return new QuestionRunner.Result(answer, editsUpTo == null);
        });
    }

    private LocalDate firstOpenDay(ClickQuestion question) {
        LocalDate first = LocalDate.ofInstant(question.from(), ZoneOffset.UTC);
        Set<LocalDate> closed = days.closedSince(first);
        return first.plusDays(
                Stream.iterate(first, closed::contains, day -> day.plusDays(1)).count());
    }
}
