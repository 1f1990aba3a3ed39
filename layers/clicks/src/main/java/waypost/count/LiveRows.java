package waypost.count;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.click.Click;
import waypost.storage.Consistency;
import waypost.storage.Contention;
import waypost.storage.Item;
import waypost.storage.Key;
import waypost.storage.Query;
import waypost.storage.TableName;
import waypost.storage.Tables;
import waypost.storage.Write;

/**
 * Provisional rows, one for each subject, quarter hour and shard. Each holds the last sequence number folded into it,
 * so a batch that comes again, however it is cut, adds only what lies past that mark.
 */
public final class LiveRows {
    public static final int TOP_GROUPS = 100;

    record Row(String mark, Tally tally) {}

    record Stored(Key key, Quarter quarter, Tally tally) {}

    private record Place(Subject subject, Quarter quarter) {}

    private final Tables tables;

    public LiveRows(Tables tables) {
        this.tables = tables;
    }

    /** Counts one shard's clicks, which are in the order of their sequence numbers. */
    public void fold(String shard, List<Click> clicks) {
        Map<Place, List<Click>> byPlace = new HashMap<>();
        for (Click click : clicks) {
            Quarter quarter = Quarter.of(click.at());
            for (Subject subject : Subject.allOf(click)) {
                byPlace.computeIfAbsent(new Place(subject, quarter), _ -> new ArrayList<>())
                        .add(click);
            }
        }
        Map<Key, Place> pending = new HashMap<>();
        byPlace.keySet().forEach(place -> pending.put(key(place, shard), place));
        // A write loses only to its own lost reply, or to an invocation that outlived its timeout.
        Contention.retry(() -> {
            Map<Key, Item> stored = tables.getAll(pending.keySet(), Consistency.STRONG);
            List<Write> writes = new ArrayList<>();
            pending.forEach(
                    (key, place) -> advance(key, stored.get(key), place.subject(), requireNonNull(byPlace.get(place)))
                            .ifPresent(writes::add));
            List<Boolean> outcomes = tables.writeEach(writes);
            pending.keySet()
                    .retainAll(IntStream.range(0, writes.size())
                            .filter(i -> !outcomes.get(i))
                            .mapToObj(i -> writes.get(i).key())
                            .collect(Collectors.toSet()));
            return pending.isEmpty() ? Optional.of(true) : Optional.empty();
        });
    }

    /** Every shard's rows from one quarter to another, both included, in no order. */
    Stream<Stored> read(Subject subject, Quarter first, Quarter last) {
        String past = new Quarter(last.sinceEpoch() + 1).sortKey();
        return IntStream.range(0, subject.lanes())
                .mapToObj(lane ->
                        Query.of(TableName.COUNTS, partition(subject, lane)).between(first.sortKey(), past))
                .flatMap(tables::queryAll)
                .map(item -> new Stored(
                        item.key(), quarterOf(item.key()), item.read(Row.class).tally()));
    }

    private static Optional<Write> advance(Key key, @Nullable Item stored, Subject subject, List<Click> clicks) {
        Row row = stored == null ? new Row("", Tally.empty()) : stored.read(Row.class);
        int firstNew = 0;
        while (firstNew < clicks.size()
                && !isPast(requireNonNull(clicks.get(firstNew).sequence()), row.mark())) {
            firstNew++;
        }
        if (firstNew == clicks.size()) {
            return Optional.empty();
        }
        clicks.subList(firstNew, clicks.size()).forEach(click -> row.tally().add(subject, click));
        String newest = requireNonNull(clicks.getLast().sequence());
        row.tally().keepTop(TOP_GROUPS);
        return Optional.of(
                Write.after(stored == null ? 0 : stored.version(), Item.of(key, new Row(newest, row.tally()))));
    }

    /** Sequence numbers are decimals of any length, so the longer is the later. */
    private static boolean isPast(String sequence, String mark) {
        return sequence.length() == mark.length() ? sequence.compareTo(mark) > 0 : sequence.length() > mark.length();
    }

    private static Key key(Place place, String shard) {
        int lane = Math.floorMod(shard.hashCode(), place.subject().lanes());
        return TableName.COUNTS.key(
                partition(place.subject(), lane), place.quarter().sortKey() + "#" + shard);
    }

    private static Quarter quarterOf(Key key) {
        return new Quarter(Long.parseLong(key.sort(), 0, key.sort().indexOf('#'), 10));
    }

    private static String partition(Subject subject, int lane) {
        return "live#" + subject.name() + "#" + lane;
    }
}
