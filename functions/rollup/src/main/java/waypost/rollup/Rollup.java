package waypost.rollup;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import waypost.clicks.count.CountLine;
import waypost.clicks.count.SealedDays;
import waypost.clicks.count.SequenceNumbers;
import waypost.clicks.count.ShardRows;
import waypost.clicks.count.Subject;
import waypost.clicks.log.Click;
import waypost.core.backend.Metrics;
import waypost.core.storage.ClickStream;
import waypost.core.storage.Contention;
import waypost.rollup.edgelog.LineReader;
import waypost.rollup.summary.Summaries;
import waypost.rollup.summary.Summary;

/** Takes batches of real-time lines. Every step can be repeated, so after any failure the batch may simply come again. */
public final class Rollup {

    private final ClickRecorder recorder;
    private final Summaries summaries;
    private final SealedDays days;
    private final ShardRows format1;
    private final ClickCaps caps;
    private final GuessLimiter guessers;
    private final Metrics metrics;

    Rollup(
            ClickRecorder recorder,
            Summaries summaries,
            SealedDays days,
            ShardRows format1,
            ClickCaps caps,
            GuessLimiter guessers,
            Metrics metrics) {
        this.recorder = recorder;
        this.summaries = summaries;
        this.days = days;
        this.format1 = format1;
        this.caps = caps;
        this.guessers = guessers;
        this.metrics = metrics;
    }

    /** Takes one shard's entries, in order. */
    public void take(String shard, List<ClickStream.Entry> entries) {
        if (entries.isEmpty()) {
            return;
        }
        LogBatch batch = recorder.newBatch(new LineReader());
        entries.forEach(entry -> batch.add(entry.line(), entry.sequenceNumber()));
        String name = shard + ":" + entries.getFirst().sequenceNumber() + "-"
                + entries.getLast().sequenceNumber();

        // The log comes first, so that whatever is counted can be counted again by the close.
        ClickRecorder.Recorded recorded = recorder.record(batch, name, shard);
        List<Click> clicks = recorded.clicks();
        Set<LocalDate> sealed = days.sealedAmong(recorded.days());
        Contention.untilWon(() -> summarize(shard, recorded, sealed));
        guessers.watch(batch.taps(), recorded.links());

        long bots = clicks.stream().filter(Click::isBot).count();
        metrics.count("RealtimeLogLines", batch.lines());
        metrics.count("Clicks", clicks.size() - bots);
        metrics.count("Bots", bots);
        metrics.count(
                "LateClicks",
                sealed.isEmpty()
                        ? 0
                        : clicks.stream()
                                .filter(click -> sealed.contains(click.day()))
                                .count());
    }

    /** Says whether every click is in a summary now. */
    private boolean summarize(String shard, ClickRecorder.Recorded recorded, Set<LocalDate> sealed) {
        Optional<Summaries.Entry> last = summaries.last(shard);
        List<Click> fresh =
                SequenceNumbers.past(last.map(Summaries.Entry::lastSequence).orElse(""), recorded.clicks());
        if (fresh.isEmpty()) {
            return true;
        }
        boolean mayBeInFormat1 = last.map(Summaries.Entry::afterFormat1).orElse(true);
        BiPredicate<Subject, Click> inFormat1 = mayBeInFormat1 ? format1.counted(shard, fresh) : (_, _) -> false;
        BiPredicate<Subject, Click> counted = (subject, click) ->
                !inFormat1.test(subject, click) && (sealed.isEmpty() || !sealed.contains(click.day()));
        // A running total passes over sealed days by itself, except for a day that a wrong clock sealed before its end.
        Set<Subject> inRunningTotal = caps.count(shard, recorded.links().all(), fresh, inFormat1.negate());
        boolean afterFormat1 = mayBeInFormat1
                && fresh.stream()
                        .anyMatch(click ->
                                Subject.allOf(click).stream().anyMatch(subject -> inFormat1.test(subject, click)));
        return summaries.append(
                shard, last, fresh, Summary.of(CountLine.of(fresh, counted, inRunningTotal), fresh), afterFormat1);
    }
}
