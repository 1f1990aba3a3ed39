package waypost.rollup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import waypost.click.Click;
import waypost.click.ClickLog;
import waypost.count.Counts;
import waypost.kit.MemoryHome;
import waypost.link.Link;
import waypost.storage.Bucket;
import waypost.storage.ClickStream;
import waypost.traffic.Client;
import waypost.traffic.LoggedTap;

/** A rollup on a home in memory, with a stream that numbers its lines. */
final class Rig {
    final MemoryHome home;
    private final Rollup rollup;
    private long sequence;

    Rig() {
        this(new MemoryHome());
    }

    Rig(MemoryHome home) {
        this.home = home;
        this.rollup = new Rollup(home);
    }

    Link store(Link link) {
        home.tables.put(link.toItem());
        return link;
    }

    Link reread(Link link) {
        return home.tables.get(link.key().storageKey()).orElseThrow().read(Link.class);
    }

    LoggedTap tap(String path, Client client) {
        return LoggedTap.of(home.clock.instant(), path, client);
    }

    void take(LoggedTap... taps) {
        take("shard-0", List.of(taps));
    }

    /** Delivers the batch twice, as any batch may be. */
    void take(String shard, List<LoggedTap> taps) {
        takeLines(shard, taps.stream().map(LoggedTap::realTimeLine).toList());
    }

    void takeLines(String shard, List<String> lines) {
        List<ClickStream.Entry> entries = lines.stream()
                .map(line -> new ClickStream.Entry(Long.toString(++sequence), home.clock.instant(), line))
                .toList();
        rollup.take(shard, entries);
        rollup.take(shard, entries);
    }

    long clicks(Link link) {
        return new Counts(home.tables).allTimeClicks(link);
    }

    List<Click> logged() {
        return home.objects
                .list(Bucket.WAREHOUSE, ClickLog.PREFIX)
                .flatMap(object -> new ClickLog(home.objects).read(object.key()).stream())
                .sorted(Comparator.comparing(Click::at))
                .toList();
    }

    String setAside() {
        return home.objects
                .list(Bucket.RAW_LOGS, "unreadable/")
                .map(object -> {
                    try (InputStream in =
                            home.objects.open(Bucket.RAW_LOGS, object.key()).orElseThrow()) {
                        return new String(in.readAllBytes(), UTF_8);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .collect(Collectors.joining());
    }
}
