package waypost.housekeeping.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.campaign.Campaign;
import waypost.core.json.Json;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkState;
import waypost.core.storage.Bucket;
import waypost.core.storage.Item;
import waypost.core.storage.JsonLines;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.core.storage.SortKeys;
import waypost.core.storage.TableName;
import waypost.core.storage.Task;
import waypost.housekeeping.SnapshotWiring;
import waypost.kit.MemoryBackend;
import waypost.kit.bed.Bill;
import waypost.kit.bed.Charge;
import waypost.kit.bed.Conditions;
import waypost.kit.bed.TestBed;
import waypost.kit.traffic.TestLinks;
import waypost.management.audit.AuditLog;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;
import waypost.management.job.RepositoryWiring;
import waypost.management.link.LinkRow;

class SnapshotsTest {
    private static final String BRAND = "brd_1";
    private static final Duration TICK = Duration.ofMinutes(15);

    private final MemoryBackend backend = new MemoryBackend();
    private final AuditLog audit = new AuditLog(backend.tables, backend.clock);
    private final List<Link> links = new ArrayList<>();
    private Snapshots snapshots = new SnapshotWiring(new RepositoryWiring(backend)).snapshots(3);

    @BeforeEach
    void admitBrand() {
        backend.tables.write(new BrandRepository(backend.tables)
                .insert(new Brand(
                        BRAND,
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

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void eachLinkIsCopiedOnceAsItIsWhileStepsRepeatAndLinksComeLate(long seed) {
        Random random = new Random(seed);
        for (int round = 0; round < 25; round++) {
            for (int i = random.nextInt(8); i > 0; i--) {
                // A request takes its time before it writes.
                createAt(backend.clock.instant().minusSeconds(random.nextInt(30)));
            }
            if (!links.isEmpty() && random.nextBoolean()) {
                toggle(random.nextInt(links.size()), true);
            }
            backend.clock.advance(random.nextBoolean() ? Duration.ofSeconds(10) : Duration.ofHours(random.nextInt(9)));

            snapshots.tick();
            for (SnapshotRun run : asked()) {
                for (Optional<SnapshotRun> next = Optional.of(run); next.isPresent(); ) {
                    Optional<SnapshotRun> after = snapshots.step(next.get());
                    assertThat(copied()).map(LinkRow::linkId).doesNotHaveDuplicates();
                    next = random.nextInt(4) == 0 ? next : after;
                }
            }

            assertAllCopied();
        }
    }

    @Test
    void aNewLinkAndAnEditCostTheSameAmongTwelveThousandAsAmongTen() {
        TestBed bed = new TestBed(backend, Conditions.AWS);
        snapshots = new SnapshotWiring(new RepositoryWiring(bed)).snapshots(Snapshots.LINKS_PER_FILE);
        create(10);
        settle();
        Bill amongFew = costOfANewLinkAndAnEdit(bed);

        create(12_000);
        bed.settle();
        backend.clock.advance(TICK);
        Instant start = backend.clock.instant();
        tick();
        double seconds = Duration.between(start, backend.clock.instant()).toMillis() / 1000.0;
        // A second's budget may be spent at once.
        assertThat(bed.settle().on(TableName.LINKS).amount(Charge.READ_UNIT)).isBetween(500.0, 400 * (seconds + 1.2));
        Bill amongMany = costOfANewLinkAndAnEdit(bed);

        assertThat(amongMany.amount(Charge.READ_UNIT)).isLessThan(20).isEqualTo(amongFew.amount(Charge.READ_UNIT));
        System.out.println("COST " + seconds + " " + amongMany.lines());
        assertAllCopied();
    }

    @Test
    void aChangeRewritesOnlyItsOwnFile() {
        create(9);
        settle();
        Instant before = backend.clock.instant();

        toggle(4, true);
        settle();

        assertThat(backend.objects
                        .list(Bucket.WAREHOUSE, "snapshots/")
                        .filter(file -> file.modifiedAt().isAfter(before)))
                .filteredOn(file -> !file.key().equals("snapshots/brands/all.json.gz"))
                .singleElement()
                .satisfies(file -> assertThat(linesOf(file)).hasSize(3));
        assertAllCopied();
    }

    @Test
    void anIdleBrandCostsNoTaskAndWhatLeftNoTraceIsCopiedWithinADay() {
        create(7);
        settle();
        toggle(0, false);

        assertThat(tick()).isZero();
        backend.clock.advance(Duration.ofDays(1));

        assertThat(tick()).isOne();
        assertAllCopied();
        assertThat(tick()).isZero();
    }

    @Test
    void aBlockOnTheBrandHasEveryLinkReadAgain() {
        create(7);
        settle();
        toggle(0, false);

        audit.commit(audit.entry("operator", "brand.blocked", BRAND, BRAND, null, null), List.of());
        settle();

        assertAllCopied();
    }

    @Test
    void aLongRenewalGoesOnInLaterRunsAndNewLinksDoNotWaitForIt() {
        create(12);
        settle();
        toggle(11, false);
        backend.clock.advance(Duration.ofDays(1));

        int runs = 0;
        for (; stateOf(11) == LinkState.ACTIVE && runs < 10; runs++) {
            create(1);
            snapshots.tick();
            finish(asked().getFirst(), Duration.ofMinutes(11));
            assertThat(copied()).hasSameSizeAs(links);
        }

        assertThat(runs).isEqualTo(4);
    }

    @Test
    void aClockThatWasAheadWedgesNothing() {
        create(4);
        settle();
        Instant right = backend.clock.instant();
        backend.clock.advance(Duration.ofDays(3));
        create(3);
        tick();
        snapshots.tick();
        assertThat(snapshots.step(asked().getFirst()))
                .as("a run that never ends")
                .isPresent();
        backend.clock.set(right);

        create(4);
        tick();
        assertAllCopied();

        toggle(0, false);
        backend.clock.advance(Duration.ofDays(1));
        tick();
        assertAllCopied();
    }

    @Test
    void aSecondRunLeavesTheFilesToTheFirstUnlessThatHasDied() {
        create(4);
        snapshots.tick();
        snapshots.tick();
        List<SnapshotRun> runs = asked();

        assertThat(snapshots.step(runs.getFirst())).isPresent();
        assertThat(snapshots.step(runs.getLast())).isEmpty();
        assertThat(tick()).isZero();

        backend.clock.advance(TICK.multipliedBy(2));
        assertThat(tick()).isOne();
        assertAllCopied();
    }

    @Test
    void formatOnesFilesKeepTheirRanges() {
        create(9);
        writeNumberedFile(0, links.subList(0, 5));
        writeNumberedFile(1, links.subList(5, 9));
        String boundary = Link.ofBrand(BRAND).cursorAfter(links.get(4).toItem());
        backend.tables.put(Item.of(
                TableName.CONTROL.key("snapshot#" + BRAND, "boundaries"),
                new SingleLinkFiles.Boundaries(List.of(boundary))));
        String taken = Json.write(Map.of("mark", "1 link#~/a-", "fullAt", backend.clock.instant()));
        backend.tables.put(new Item(Taken.keyOf(BRAND), 1, taken, Map.of(), null));

        create(2);
        settle();
        toggle(4, true);
        toggle(5, true);
        settle();

        assertAllCopied();
        assertThat(files()).map(file -> linesOf(file).size()).containsExactly(5, 4, 2, 0);
    }

    @Test
    void aJobsLinkJoinsTheChangedOnesOnce() {
        Campaign campaign = TestLinks.campaign(BRAND, "cmp_1", null);
        backend.tables.put(campaign.toItem());
        settle();
        links.add(TestLinks.personal(campaign, "first"));
        links.add(TestLinks.personal(campaign, "second"));

        for (int link : List.of(0, 1, 0)) {
            toggle(link, true);
            settle();
        }

        assertAllCopied();
    }

    @Test
    void aCatchUpCopiesNewLinksAndChangesAtOnceAndThenHasNothingToWrite() {
        create(4);
        assertThat(snapshots.catchUp(BRAND)).contains(backend.clock.instant());
        assertAllCopied();
        settle();

        create(4);
        toggle(1, true);
        backend.clock.advance(Duration.ofMinutes(2));
        assertThat(snapshots.catchUp(BRAND)).contains(backend.clock.instant());
        assertAllCopied();

        Optional<Item> state = backend.tables.get(Taken.keyOf(BRAND));
        backend.clock.advance(Duration.ofMinutes(2));
        assertThat(snapshots.catchUp(BRAND)).contains(backend.clock.instant());
        assertThat(backend.tables.get(Taken.keyOf(BRAND))).isEqualTo(state);
    }

    @Test
    void aCatchUpLeavesARenewalToTheNextRun() {
        create(4);
        settle();
        toggle(0, false);
        audit.commit(audit.entry("operator", "brand.blocked", BRAND, BRAND, null, null), List.of());
        backend.clock.advance(Duration.ofMinutes(2));

        snapshots.catchUp(BRAND);
        assertThat(stateOf(0)).isEqualTo(LinkState.ACTIVE);

        settle();
        assertAllCopied();
    }

    @Test
    void aCatchUpLeavesAHeldBrandAloneAndSaysHowOldItsSnapshotIs() {
        create(2);
        settle();
        Instant taken = backend.clock.instant();
        create(1);
        snapshots.tick();
        assertThat(snapshots.step(asked().getFirst())).isPresent();

        assertThat(snapshots.catchUp(BRAND)).contains(taken);
        assertThat(copied()).hasSize(2);
    }

    @Test
    void aCatchUpThatRunsOutOfTimeLeavesTheRestToATask() {
        snapshots = new SnapshotWiring(new RepositoryWiring(new TestBed(backend, Conditions.AWS))).snapshots(3);
        create(1200);

        assertThat(snapshots.catchUp(BRAND)).isEmpty();
        assertThat(copied().count()).isBetween(1L, 1199L);

        finish(asked().getFirst(), Duration.ZERO);
        assertAllCopied();
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3})
    void aBacklogOfHistoryIsCopiedOnceOverSeveralRunsWhileStepsRepeat(long seed) {
        Random random = new Random(seed);
        create(1);
        Map<String, Object> view = Map.of("version", 1, "createdAt", backend.clock.instant(), "state", "active");
        for (int version = 2; version <= 40; version++) {
            backend.clock.advance(Duration.ofHours((long) random.nextInt(3) * random.nextInt(9)));
            Map<String, Object> before = view;
            view = new HashMap<>(before);
            view.put("version", version);
            audit.commit(
                    audit.entry(
                            "key_1",
                            "link.edited",
                            BRAND,
                            links.getFirst().key().id(),
                            before,
                            view),
                    List.of());
        }

        int runs = 0;
        backend.clock.advance(TICK);
        snapshots.tick();
        for (List<SnapshotRun> asked = asked(); !asked.isEmpty() && runs < 50; asked = asked(), runs++) {
            for (Optional<SnapshotRun> next = Optional.of(asked.getFirst()); next.isPresent(); ) {
                Optional<SnapshotRun> after = snapshots.step(next.get());
                backend.clock.advance(Duration.ofMinutes(1));
                next = random.nextInt(4) == 0 ? next : after;
            }
            snapshots.tick();
        }

        List<HistoryLine> lines = backend.objects
                .list(Bucket.WAREHOUSE, "snapshots/history/")
                .flatMap(file ->
                        JsonLines.read(backend.objects, Bucket.WAREHOUSE, file.key(), HistoryLine.class)
                                .orElseThrow()
                                .stream())
                .toList();
        assertThat(runs).isBetween(2, 49);
        assertThat(lines)
                .filteredOn(line -> line.action().equals("link.edited"))
                .map(HistoryLine::version)
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.rangeClosed(2, 40).boxed().toList());
        assertThat(lines)
                .filteredOn(line -> line.action().equals("link.created"))
                .map(HistoryLine::version)
                .containsOnlyOnce(1L);
    }

    private Bill costOfANewLinkAndAnEdit(TestBed bed) {
        backend.clock.advance(TICK);
        create(1);
        toggle(0, true);
        bed.settle();
        settle();
        return bed.settle();
    }

    private void create(int more) {
        for (int i = 0; i < more; i++) {
            backend.clock.advance(Duration.ofMillis(1));
            createAt(backend.clock.instant());
        }
    }

    private void createAt(Instant time) {
        Link model = TestLinks.single(BRAND, TestLinks.code('a', links.size()));
        links.add(
                Link.created(model.key(), BRAND, new Creation("ticket", time, "key_1", null, null), model.settings()));
        backend.tables.put(links.getLast().toItem());
    }

    /** Deactivates a link, or reactivates it. */
    private void toggle(int number, boolean audited) {
        Link old = links.get(number);
        Link changed = old.changed(
                old.settings(),
                old.restrictions().withDeactivated(!old.restrictions().deactivated()),
                backend.clock.instant());
        links.set(number, changed);
        backend.tables.put(changed.toItem());
        if (audited) {
            audit.commit(audit.entry("key_1", "link.edited", BRAND, old.key().id(), null, null), List.of());
        }
    }

    /** Takes the next scheduled snapshot, by when the indexes have caught up. */
    private void settle() {
        backend.clock.advance(TICK);
        tick();
    }

    /** Gives the number of runs. */
    private int tick() {
        snapshots.tick();
        List<SnapshotRun> runs = asked();
        runs.forEach(run -> finish(run, Duration.ZERO));
        return runs.size();
    }

    private void finish(SnapshotRun run, Duration eachStep) {
        for (Optional<SnapshotRun> next = Optional.of(run); next.isPresent(); next = snapshots.step(next.get())) {
            backend.clock.advance(eachStep);
        }
    }

    private List<SnapshotRun> asked() {
        List<Queues.Message> tasks = backend.queues.receive(QueueName.TASKS, 10, Duration.ofMinutes(1));
        tasks.forEach(task -> backend.queues.acknowledge(QueueName.TASKS, task));
        return tasks.stream()
                .map(task -> Json.read(task.body(), Task.class).read(SnapshotRun.class))
                .toList();
    }

    private void assertAllCopied() {
        assertThat(copied().map(line -> line.linkId() + " " + line.state())
                        .sorted()
                        .toList())
                .isEqualTo(links.stream()
                        .map(link -> link.key().id() + (link.restrictions().deactivated() ? " DEACTIVATED" : " ACTIVE"))
                        .sorted()
                        .toList());
    }

    private LinkState stateOf(int number) {
        return copied().filter(line -> line.key().equals(links.get(number).key()))
                .findAny()
                .orElseThrow()
                .state();
    }

    private void writeNumberedFile(int number, List<Link> ofFile) {
        JsonLines.write(
                backend.objects,
                Bucket.WAREHOUSE,
                "snapshots/links/" + BRAND + "/" + SortKeys.of(number) + ".json.gz",
                ofFile.stream().map(link -> LinkRow.inSnapshot(link, LinkState.ACTIVE)));
    }

    private Stream<LinkRow> copied() {
        return files().flatMap(file -> linesOf(file).stream());
    }

    private Stream<ObjectStore.Entry> files() {
        return backend.objects.list(Bucket.WAREHOUSE, "snapshots/links/");
    }

    private List<LinkRow> linesOf(ObjectStore.Entry file) {
        return JsonLines.read(backend.objects, Bucket.WAREHOUSE, file.key(), LinkRow.class)
                .orElseThrow();
    }
}
