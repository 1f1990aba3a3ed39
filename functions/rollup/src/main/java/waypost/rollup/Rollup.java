package waypost.rollup;

import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import waypost.click.Click;
import waypost.count.Days;
import waypost.count.LiveRows;
import waypost.edgelog.LineReader;
import waypost.home.Home;
import waypost.home.Metrics;
import waypost.storage.ClickStream;

/** Takes batches of real-time lines. Every step can be repeated, so after any failure the batch may simply come again. */
public final class Rollup {
    private final Metrics metrics;
    private final Recorder recorder;
    private final Days days;
    private final LiveRows liveRows;
    private final ClickCaps caps;
    private final Guessers guessers;

    public Rollup(Home home) {
        this.metrics = home.metrics();
        this.recorder = new Recorder(home);
        this.days = new Days(home.tables());
        this.liveRows = new LiveRows(home.tables());
        this.caps = new ClickCaps(home.tables());
        this.guessers = new Guessers(home);
    }

    /** Takes one shard's entries, in order. */
    public void take(String shard, List<ClickStream.Entry> entries) {
        if (entries.isEmpty()) {
            return;
        }
        Batch batch = recorder.newBatch(new LineReader());
        entries.forEach(entry -> batch.add(entry.line(), entry.sequenceNumber()));
        String name = shard + ":" + entries.getFirst().sequenceNumber() + "-"
                + entries.getLast().sequenceNumber();

        // The log comes first, so that whatever is counted can be counted again by the close.
        Recorder.Recorded recorded = recorder.record(batch, name, shard);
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
