package waypost.bench.stops;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.core.stop.Hold;
import waypost.core.stop.StopList;
import waypost.core.stop.StopListReader;
import waypost.core.storage.Item;
import waypost.core.storage.TableName;
import waypost.core.storage.Tokens;
import waypost.kit.MemoryBackend;

/** The stop list at its cap: what a new redirect environment reads, parses and keeps. The network is left out. */
public final class FullStopList implements Benchmark {
    private static final int COPIES = 9;
    private static final String REASON = "Phishing: this site imitates a bank's sign-in page.";

    @Override
    public String name() {
        return "stop-list";
    }

    @Override
    public List<Result> run(Trial trial) {
        int entries = Math.min(StopList.MAX_ENTRIES, trial.scaled(StopList.MAX_ENTRIES));
        MemoryBackend backend = new MemoryBackend();
        Map<Integer, Map<String, Hold>> buckets = IntStream.range(0, entries)
                .mapToObj(i -> StopList.hostEntry("secure-login-" + i + ".example"))
                .collect(Collectors.groupingBy(
                        StopList::bucketOf, Collectors.toMap(entry -> entry, _ -> new Hold(Tokens.id("blk"), REASON))));
        buckets.forEach((bucket, holds) ->
                backend.tables.put(Item.of(StopList.bucketKey(bucket), new StopList.Part(1, holds))));
        Map<Integer, Long> versions = buckets.keySet().stream().collect(Collectors.toMap(bucket -> bucket, _ -> 1L));
        backend.tables.put(Item.of(StopList.HEAD, new StopList.Head(versions, entries)));

        List<StopList> copies = new ArrayList<>();
        double[] millis = new double[COPIES];
        long before = heapBytes();
        for (int i = 0; i < COPIES; i++) {
            long start = System.nanoTime();
            copies.add(new StopListReader(backend.tables, backend.clock, Duration.ofSeconds(5)).current());
            millis[i] = (System.nanoTime() - start) / 1e6;
        }
        double megabytes = (heapBytes() - before) / 1e6 / COPIES;

        if (!copies.stream()
                .allMatch(list -> list.onHost("secure-login-" + (entries - 1) + ".example")
                        .isPresent())) {
            throw new IllegalStateException("a copy of the list lacks an entry");
        }
        Arrays.sort(millis);
        List<Item> items = backend.tables.items(TableName.LINKS);
        return List.of(
                Result.of(
                        Result.format("Loading %,d blocks, with the parser warm", entries),
                        Result.format("%.0f ms", millis[COPIES / 2])),
                Result.of(
                        "Read to load them",
                        Result.format(
                                "%d items, %.1f MB",
                                items.size(),
                                items.stream().mapToInt(Item::sizeBytes).sum() / 1e6)),
                Result.of("Memory that they take", Result.format("%.1f MB", megabytes)));
    }

    private static long heapBytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
