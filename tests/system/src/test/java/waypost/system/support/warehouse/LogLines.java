package waypost.system.support.warehouse;

import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import waypost.clicks.log.Click;
import waypost.clicks.log.ClickLog;
import waypost.clicks.log.LogVersions;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Tables;

/** Writes made-up batches to the click log as the rollup does, and remembers them. No two lines share a request id. */
public final class LogLines {
    public record Batch(ClickLog.Source source, String name, List<Click> clicks) {}

    private final ClickLog log;
    private final LogVersions versions;
    private final Random random;
    private final List<Batch> batches = new ArrayList<>();

    public LogLines(ObjectStore objects, Tables tables, Clock clock, Random random) {
        this.log = new ClickLog(objects);
        this.versions = new LogVersions(tables, clock);
        this.random = random;
    }

    public void add(LocalDate day, int count) {
        for (int i = 0; i < count; i++) {
            String name = "b" + batches.size();
            Batch batch = new Batch(
                    random.nextInt(4) == 0 ? ClickLog.Source.STANDARD : ClickLog.Source.REALTIME,
                    name,
                    IntStream.range(0, 1 + random.nextInt(3))
                            .mapToObj(line -> click(day, name + "-" + line))
                            .toList());
            batches.add(batch);
            write(batch);
        }
    }

    public void write(Batch batch) {
        log.write(batch.source(), batch.name(), batch.clicks());
        versions.renew(batch.clicks().getFirst().day());
    }

    public List<Batch> batches() {
        return batches;
    }

    public List<String> requestIds() {
        return batches.stream()
                .flatMap(batch -> batch.clicks().stream())
                .map(Click::requestId)
                .sorted()
                .toList();
    }

    /** Has a value in every column. */
    public Click click(LocalDate day, String requestId) {
        long atMs = day.toEpochDay() * 86_400_000 + random.nextInt(86_400_000);
        return new Click(
                Click.FORMAT,
                requestId,
                atMs,
                "shard-1",
                "49" + "0".repeat(54),
                "brd_" + random.nextInt(5),
                "~/Ab3dE7k",
                "cmp_1",
                "job_1",
                "GET",
                302,
                "agent",
                1,
                "visitor",
                "network",
                4_200_000_000L,
                "An \"agent\"\n",
                "mobile",
                "Android",
                "Chrome",
                "IN",
                "पुणे",
                "shop.example",
                "a",
                "qr",
                2,
                "sms",
                "text",
                "दिवाली",
                "term",
                "content");
    }
}
