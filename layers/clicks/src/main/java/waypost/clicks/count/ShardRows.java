package waypost.clicks.count;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import waypost.clicks.log.Click;
import waypost.core.storage.Consistency;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Parallel;
import waypost.core.storage.Query;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;

/**
 * Format 1's live rows, one for each subject, quarter hour and shard. Nothing writes them. They are read until the close
 * of their day deletes them, and those of a job's link may stay for good.
 */
public final class ShardRows {
    private static final int LANES = 4;

    /** How many rows are enough to tell whether format 1 was counting a shard. */
    private static final int SAMPLE = 100;

    record Row(
            @JsonProperty("mark") String lastSequence,
            @JsonProperty("tally") ClickCounts counts) implements Stored {}

    private final Tables tables;

    public ShardRows(Tables tables) {
        this.tables = tables;
    }

    /**
     * Tells which of a batch's clicks these rows have already, and for which subjects. A batch that format 1 counted
     * but never acknowledged comes again after the upgrade.
     */
    public BiPredicate<Subject, Click> counted(String shard, List<Click> clicks) {
        Map<Key, String> lastSequences = new HashMap<>();
        if (!tables.getAll(keys(shard, clicks).limit(SAMPLE).toList(), Consistency.STRONG)
                .isEmpty()) {
            tables.getAll(keys(shard, clicks).toList(), Consistency.STRONG)
                    .forEach((key, item) ->
                            lastSequences.put(key, item.read(Row.class).lastSequence()));
        }
        return (subject, click) -> !lastSequences.isEmpty()
                && !SequenceNumbers.isPast(
                        SequenceNumbers.of(click), lastSequences.getOrDefault(key(subject, click, shard), ""));
    }

    /** Every shard's rows from one quarter to another, both included. */
    List<LiveRow> read(Subject subject, Quarter first, Quarter last) {
        List<Query> lanes = IntStream.range(0, lanes(subject))
                .mapToObj(lane -> Query.of(TableName.COUNTS, partition(subject, lane))
                        .between(first.sortKey(), last.next().sortKey()))
                .toList();
        return Parallel.map(
                        lanes,
                        LANES,
                        lane -> tables.queryAll(lane).map(ShardRows::rowOf).toList())
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private static LiveRow rowOf(Item item) {
        String sort = item.key().sort();
        ClickCounts counts = item.read(Row.class).counts();
        counts.assumeTheWorstOfCuts();
        return new LiveRow(
                item.key(),
                List.of(new Quarter(Long.parseLong(sort, 0, sort.indexOf('#'), 10))),
                Instant.EPOCH,
                counts);
    }

    private static Stream<Key> keys(String shard, List<Click> clicks) {
        return clicks.stream()
                .flatMap(click -> Subject.allOf(click).stream().map(subject -> key(subject, click, shard)))
                .distinct();
    }

    private static Key key(Subject subject, Click click, String shard) {
        return TableName.COUNTS.key(
                partition(subject, Math.floorMod(shard.hashCode(), lanes(subject))),
                Quarter.of(click.at()).sortKey() + "#" + shard);
    }

    private static int lanes(Subject subject) {
        return subject.madeByJob() ? 1 : LANES;
    }

    private static String partition(Subject subject, int lane) {
        return "live#" + subject.name() + "#" + lane;
    }
}
