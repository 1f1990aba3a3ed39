package waypost.rollup;

import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import waypost.clicks.count.LiveRows;
import waypost.clicks.count.SealedDays;
import waypost.clicks.log.Click;
import waypost.core.backend.Metrics;
import waypost.core.storage.ClickStream;
import waypost.rollup.edgelog.LineReader;

/** Takes batches of real-time lines. Every step can be repeated, so after any failure the batch may simply come again. */
public final class Rollup {
    private final ClickRecorder recorder;
    private final SealedDays days;
    private final LiveRows liveRows;
    private final ClickCaps caps;
    private final GuessLimiter guessers;
    private final Metrics metrics;

    Rollup(
            ClickRecorder recorder,
            SealedDays days,
            LiveRows liveRows,
            ClickCaps caps,
            GuessLimiter guessers,
            Metrics metrics) {
        this.recorder = recorder;
        this.days = days;
        this.liveRows = liveRows;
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
        List<Click> timely = sealed.isEmpty()
                ? clicks
                : clicks.stream().filter(click -> !sealed.contains(click.day())).toList();
        liveRows.fold(shard, timely);
        caps.closeThoseReached(recorded.links().all());
        guessers.watch(batch.taps(), recorded.links());

        long bots = clicks.stream().filter(Click::isBot).count();
        metrics.count("RealtimeLogLines", batch.lines());
        metrics.count("Clicks", clicks.size() - bots);
        metrics.count("Bots", bots);
        metrics.count("LateClicks", clicks.size() - timely.size());
    }
}
