package waypost.housekeeping.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import waypost.core.json.Json;
import waypost.core.link.Link;
import waypost.core.storage.Bucket;
import waypost.core.storage.JsonLines;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.core.storage.Task;
import waypost.housekeeping.HousekeepingWiring;
import waypost.kit.MemoryBackend;
import waypost.kit.traffic.TestLinks;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;

class SnapshotsTest {
    private final MemoryBackend backend = new MemoryBackend();
    private final Snapshots snapshots = new HousekeepingWiring(backend).snapshots(3);
    private final List<Link> links = new ArrayList<>();

    @BeforeEach
    void admitBrand() {
        backend.tables.write(new BrandRepository(backend.tables)
                .insert(new Brand(
                        "brd_1",
                        "Shop",
                        List.of("*"),
                        List.of(),
                        ZoneOffset.UTC,
                        null,
                        1000,
                        null,
                        null,
                        Instant.EPOCH)));
    }

    @Test
    void eachLinkIsInOneFileAsABrandGrows() {
        for (int more : List.of(2, 1, 8, 1)) {
            IntStream.range(0, more).forEach(_ -> create());
            catchUp();

            assertThat(copied().map(line -> line.get("link_id").asText()))
                    .containsExactlyInAnyOrderElementsOf(
                            links.stream().map(link -> link.key().id()).toList());
        }
    }

    @Test
    void anIdleBrandCostsNoTaskAndOldFilesAreRenewedDaily() {
        IntStream.range(0, 7).forEach(_ -> create());
        catchUp();
        Link oldest = links.getFirst();
        backend.tables.put(
                oldest.changed(oldest.settings(), oldest.restrictions().asDeleted(), backend.clock.instant())
                        .toItem());
        assertThat(tick()).isZero();

        backend.clock.advance(Duration.ofDays(1));

        assertThat(tick()).isEqualTo(3);
        assertThat(copied().map(line -> line.get("standing").asText()))
                .hasSize(7)
                .containsOnlyOnce("deleted");
    }

    private void create() {
        links.add(TestLinks.single("brd_1", TestLinks.code('a', links.size())));
        backend.tables.put(links.getLast().toItem());
    }

    private void catchUp() {
        assertThat(IntStream.range(0, 10).anyMatch(_ -> tick() == 0)).isTrue();
    }

    private int tick() {
        snapshots.tick();
        List<Queues.Message> tasks = backend.queues.receive(QueueName.TASKS, 10, Duration.ofMinutes(1));
        for (Queues.Message task : tasks) {
            snapshots.take(Json.read(task.body(), Task.class).read(Snapshots.LinkFile.class));
            backend.queues.acknowledge(QueueName.TASKS, task);
        }
        return tasks.size();
    }

    private Stream<JsonNode> copied() {
        return backend.objects
                .list(Bucket.WAREHOUSE, "snapshots/links/")
                .flatMap(file ->
                        JsonLines.read(backend.objects, Bucket.WAREHOUSE, file.key(), JsonNode.class)
                                .orElseThrow()
                                .stream());
    }
}
