package waypost.clicks.count;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Consistency;
import waypost.core.storage.Contention;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Pace;
import waypost.core.storage.Packed;
import waypost.core.storage.Page;
import waypost.core.storage.Parallel;
import waypost.core.storage.Query;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;

/**
 * Provisional rows, one for each subject and quarter hour. A day's busy quarter hours are also summed in a row for the
 * day, so that a report reads one large row instead of 96. Each row holds the last round added to it, so adding the
 * same rounds again changes nothing.
 */
public final class LiveRows {
    /** From this many clicks, a quarter hour is in its day's row. Rewriting that row for fewer costs more than it saves. */
    private static final int BUSY_CLICKS = 200;

    private static final int QUERIES_AT_ONCE = 16;
    private static final int FEW_ROWS = 16;

    /** @param quarters since 1970, and only in a day's row */
    record Row(
            @JsonProperty("through") Instant through,
            @JsonProperty("quarters") List<Long> quarters,
            @JsonProperty("counts") ClickCounts counts)
            implements Stored {}

    /** A line that a quarter hour's row lacked, and all that the row holds with it. */
    private record Addition(CountLine line, ClickCounts sum) {}

    private final Tables tables;

    public LiveRows(Tables tables) {
        this.tables = tables;
    }

    /**
     * Adds all that some subjects had in the rounds up to {@code round}, as {@link CountLine#merge} gives it. It may be
     * interrupted anywhere, and must then be repeated with the same rounds.
     */
    public void add(List<CountLine> lines, Instant round, Pace pace) {
        List<CountLine> rest = startQuietRows(lines, round, pace);
        if (!rest.isEmpty()) {
            Contention.untilWon(() -> tryAdd(rest, round, pace));
        }
    }

    /** The rows that hold the figures from one quarter to another, both included, each figure once. */
    List<LiveRow> read(Subject subject, Quarter first, Quarter last) {
        if (subject.madeByJob()) {
            // Most of these have a row or two, and one query that finds them all spares the one for their days.
            Page<Item> few = tables.query(quarterQuery(subject, first, last).limitedTo(FEW_ROWS));
            if (few.nextCursor() == null) {
                return few.items().stream().map(LiveRows::quarterRowOf).toList();
            }
        }
        List<LiveRow> rows = new ArrayList<>(readDays(subject, first, last));
        List<Query> gaps = new ArrayList<>();
        Quarter from = first;
        for (Quarter held :
                rows.stream().flatMap(day -> day.quarters().stream()).toList()) {
            if (from.compareTo(held) < 0) {
                gaps.add(quarterQuery(subject, from, held.previous()));
            }
            from = held.next();
        }
        if (from.compareTo(last) <= 0) {
            gaps.add(quarterQuery(subject, from, last));
        }
        Parallel.map(gaps, QUERIES_AT_ONCE, this::quarterRows).forEach(rows::addAll);
        return rows;
    }

    /** The days' rows that have no figure outside the range. */
    List<LiveRow> readDays(Subject subject, Quarter first, Quarter last) {
        return tables.queryAll(Query.of(TableName.COUNTS, dayPartition(subject.name()))
                        .between(first.day().toString(), last.day().toString()))
                .map(LiveRows::dayRowOf)
                .filter(day -> day.quarters().stream().allMatch(quarter -> quarter.isWithin(first, last)))
                .toList();
    }

    /** One row for each quarter hour with figures. */
    List<LiveRow> readQuarters(Subject subject, Quarter first, Quarter last) {
        return quarterRows(quarterQuery(subject, first, last));
    }

    static Key quarterKey(String subject, Quarter quarter) {
        return TableName.COUNTS.key(quarterPartition(subject), quarter.sortKey());
    }

    static Key dayKey(String subject, LocalDate day) {
        return TableName.COUNTS.key(dayPartition(subject), day.toString());
    }

    /**
     * Most lines are the first of a row that is not busy. An eventual read, at half price, is enough for those: the write
     * fails if the row exists after all, and no day's row depends on it. Gives the other lines.
     */
    private List<CountLine> startQuietRows(List<CountLine> lines, Instant round, Pace pace) {
        Map<Key, Item> stored =
                tables.getAll(lines.stream().map(LiveRows::keyOf).toList(), Consistency.EVENTUAL);
        List<CountLine> rest = new ArrayList<>();
        List<CountLine> quiet = new ArrayList<>();
        List<Write> writes = new ArrayList<>();
        for (CountLine line : lines) {
            ClickCounts counts = stored.containsKey(keyOf(line)) ? null : line.counts();
            if (counts == null || counts.totalClicks() >= BUSY_CLICKS) {
                rest.add(line);
            } else {
                quiet.add(line);
                writes.add(replace(keyOf(line), null, new Row(round, List.of(), counts)));
            }
        }
        pace.spendOn(writes);
        List<Boolean> written = tables.writeEach(writes);
        IntStream.range(0, quiet.size()).filter(i -> !written.get(i)).forEach(i -> rest.add(quiet.get(i)));
        return rest;
    }

    private static Key keyOf(CountLine line) {
        return quarterKey(line.subject(), line.quarter());
    }

    /** Days go first, since only a quarter hour's row that is still unchanged tells what its day's row lacks. */
    private boolean tryAdd(List<CountLine> lines, Instant round, Pace pace) {
        Map<Key, Item> stored =
                tables.getAll(lines.stream().map(LiveRows::keyOf).toList(), Consistency.STRONG);
        List<Write> quarterWrites = new ArrayList<>();
        Map<Key, List<Addition>> busyByDay = new HashMap<>();
        for (CountLine line : lines) {
            Key key = keyOf(line);
            Row row = rowOf(stored.get(key));
            if (row.through().isBefore(round)) {
                row.counts().addAll(line.counts());
                quarterWrites.add(replace(key, stored.get(key), new Row(round, List.of(), row.counts())));
                if (row.counts().totalClicks() >= BUSY_CLICKS) {
                    busyByDay
                            .computeIfAbsent(
                                    dayKey(line.subject(), line.quarter().day()), _ -> new ArrayList<>())
                            .add(new Addition(line, row.counts()));
                }
            }
        }
        return writeAll(dayWrites(busyByDay, round), pace) && writeAll(quarterWrites, pace);
    }

    private List<Write> dayWrites(Map<Key, List<Addition>> byDay, Instant round) {
        Map<Key, Item> stored = tables.getAll(byDay.keySet(), Consistency.STRONG);
        List<Write> writes = new ArrayList<>();
        byDay.forEach((key, additions) -> {
            Row row = rowOf(stored.get(key));
            if (row.through().isBefore(round)) {
                Set<Long> quarters = new TreeSet<>(row.quarters());
                for (Addition addition : additions) {
                    boolean isNew = quarters.add(addition.line().quarter().sinceEpoch());
                    row.counts().addAll(isNew ? addition.sum() : addition.line().counts());
                }
                writes.add(replace(key, stored.get(key), new Row(round, List.copyOf(quarters), row.counts())));
            }
        });
        return writes;
    }

    private boolean writeAll(List<Write> writes, Pace pace) {
        pace.spendOn(writes);
        return !tables.writeEach(writes).contains(false);
    }

    private List<LiveRow> quarterRows(Query query) {
        return tables.queryAll(query).map(LiveRows::quarterRowOf).toList();
    }

    private static LiveRow quarterRowOf(Item item) {
        Row row = rowOf(item);
        return new LiveRow(
                item.key(), List.of(new Quarter(Long.parseLong(item.key().sort()))), row.through(), row.counts());
    }

    private static LiveRow dayRowOf(Item item) {
        Row row = rowOf(item);
        return new LiveRow(item.key(), row.quarters().stream().map(Quarter::new).toList(), row.through(), row.counts());
    }

    private static Write replace(Key key, @Nullable Item stored, Row row) {
        row.counts().keepTop(ClickCounts.TOP_GROUPS);
        return Write.after(stored == null ? 0 : stored.version(), Item.of(key, Packed.of(row)));
    }

    private static Row rowOf(@Nullable Item item) {
        return item == null ? new Row(Instant.EPOCH, List.of(), ClickCounts.empty()) : Packed.read(item, Row.class);
    }

    private static Query quarterQuery(Subject subject, Quarter first, Quarter last) {
        return Query.of(TableName.COUNTS, quarterPartition(subject.name())).between(first.sortKey(), last.sortKey());
    }

    private static String quarterPartition(String subject) {
        return "live-quarter#" + subject;
    }

    private static String dayPartition(String subject) {
        return "live-day#" + subject;
    }
}
