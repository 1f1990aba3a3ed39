package waypost.rollup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.Quarter;
import waypost.clicks.count.Slice;
import waypost.clicks.count.Subject;
import waypost.core.backend.Backend;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.core.storage.Bucket;
import waypost.core.storage.Consistency;
import waypost.core.storage.Sleeper;
import waypost.core.storage.StorageException;
import waypost.core.storage.Tables;
import waypost.kit.traffic.LoggedTap;
import waypost.kit.traffic.TestLinks;
import waypost.rollup.counter.CountingLimits;

@Tag("slow")
class CounterTest {
    private static final Link HOT = TestLinks.single("brd_1", "hotlink");
    private static final Link QUIET = TestLinks.single("brd_1", "quiet01");
    private static final List<Subject> SUBJECTS = List.of(Subject.brand("brd_1"), Subject.of(HOT), Subject.of(QUIET));

    /**
     * Some figures are in rows and a day's row, and some in a round that is due for compaction. The hot link has a
     * quarter hour that was busy already, and one that becomes so.
     */
    private static RollupFixture halfway() {
        RollupFixture rig = new RollupFixture();
        rig.store(HOT);
        rig.store(QUIET);
        List<LoggedTap> first = rig.taps(HOT, 230);
        rig.backend.clock.advance(Duration.ofMinutes(15));
        List<LoggedTap> second = rig.taps(HOT, 210);
        rig.take("shard-0", first.subList(0, 220));
        rig.take("shard-1", second.subList(0, 100));
        rig.compact();
        rig.take("shard-0", first.subList(220, 230));
        rig.take("shard-1", second.subList(100, 210));
        rig.take("shard-1", rig.taps(QUIET, 3));
        RollupWiring.counter(rig.backend).run();
        rig.backend.clock.advance(Duration.ofMinutes(16));
        return rig;
    }

    private static List<Long> figures(RollupFixture rig, Tables tables) {
        Map<Subject, Long> clicks = rig.reader(tables).clicks(SUBJECTS, CountReader.EARLIEST, CountReader.LATEST);
        return SUBJECTS.stream().map(clicks::get).toList();
    }

    /** Tries an event before each call to the tables in turn, until the work has no more calls. */
    private static void beforeEachCall(Consumer<RollupFixture> event, BiConsumer<RollupFixture, Backend> work) {
        int call = 0;
        for (boolean happened = true; happened; call++) {
            RollupFixture rig = halfway();
            AtomicInteger left = new AtomicInteger(call);
            work.accept(rig, rig.intercepted((_, _, next) -> {
                if (left.getAndDecrement() == 0) {
                    event.accept(rig);
                }
                return next.get();
            }));
            happened = left.get() < 0;
        }
        assertThat(call).isGreaterThan(10);
    }

    @Test
    void aReportIsRightWhereverCompactionOvertakesIt() {
        beforeEachCall(
                rig -> RollupWiring.counter(rig.backend).run(),
                (rig, reading) -> assertThat(figures(rig, reading.tables())).containsExactly(443L, 440L, 3L));
    }

    @Test
    void aReportIsRightAtEveryStepOfCompaction() {
        RollupFixture rig = halfway();
        List<List<Long>> seen = new CopyOnWriteArrayList<>();

        RollupWiring.counter(rig.intercepted((_, _, next) -> {
                    seen.add(figures(rig, rig.backend.tables));
                    return next.get();
                }))
                .run();

        assertThat(seen).hasSizeGreaterThan(10).containsOnly(List.of(443L, 440L, 3L));
        assertThat(rig.items("to-compact")).isEmpty();
    }

    @Test
    void compactionLosesNothingToAnEventualReadThatMissesARow() {
        RollupFixture rig = halfway();

        RollupWiring.counter(rig.intercepted((method, arguments, next) ->
                        method.equals("getAll") && arguments[1] == Consistency.EVENTUAL ? Map.of() : next.get()))
                .run();

        assertThat(rig.items("to-compact")).isEmpty();
        assertSettlesAt(rig, 443, 440, 3);
    }

    @Test
    void aCounterThatDiesAnywhereCountsEachClickOnce() {
        beforeEachCall(
                _ -> {
                    throw new StorageException("down");
                },
                (rig, failing) -> {
                    rig.take("shard-2", rig.taps(QUIET, 2));
                    assertThat(catchThrowable(RollupWiring.counter(failing)::run))
                            .satisfiesAnyOf(
                                    thrown -> assertThat(thrown).isNull(),
                                    thrown -> assertThat(thrown).hasMessage("down"));
                    rig.take("shard-2", rig.taps(HOT, 1));
                    assertSettlesAt(rig, 446, 441, 5);
                });
    }

    @Test
    void aCounterThatIsOvertakenByLaterOnesChangesNothing() {
        beforeEachCall(
                rig -> {
                    rig.take("shard-2", rig.taps(HOT, 1));
                    rig.compact();
                },
                (rig, slow) -> {
                    rig.take("shard-2", rig.taps(QUIET, 2));
                    RollupWiring.counter(slow).run();
                    long hot = rig.logged().stream()
                            .filter(click -> click.linkId().equals(HOT.key().id()))
                            .count();
                    assertSettlesAt(rig, hot + 5, hot, 5);
                });
    }

    @Test
    void aSummaryThatIsGoneStopsNoOtherCounting() {
        RollupFixture rig = new RollupFixture();
        rig.take("shard-0", rig.taps(rig.store(HOT), 500));
        rig.take("shard-0", rig.taps(rig.store(QUIET), 1));
        rig.backend
                .objects
                .list(Bucket.WAREHOUSE, "summaries/")
                .toList()
                .forEach(object -> rig.backend.objects.delete(Bucket.WAREHOUSE, object.key()));

        assertSettlesAt(rig, 1, 0, 1);
    }

    @Test
    void aBacklogIsTakenInRoundsThatFitInMemory() {
        RollupFixture rig = new RollupFixture();
        List<Link> links = IntStream.range(0, 100)
                .mapToObj(n -> rig.store(TestLinks.single("brd_1", TestLinks.code('q', n))))
                .toList();
        for (int batch = 0; batch < 6; batch++) {
            rig.take(
                    "shard-0",
                    links.stream().flatMap(link -> rig.taps(link, 1).stream()).toList());
        }
        CountingLimits limits = new CountingLimits(0, 120_000, Duration.ofMinutes(15), Duration.ofSeconds(50));

        RollupWiring.counter(rig.backend, limits).run();

        assertThat(rig.items("round#")).hasSize(3);
        assertThat(rig.reported(Subject.brand("brd_1"))).isEqualTo(600);
    }

    @Test
    void aRangeThatCutsABusyDayIsReadByQuarterHours() {
        RollupFixture rig = halfway();
        rig.compact();
        Quarter second = Quarter.of(Instant.parse("2026-03-01T12:15:00Z"));
        List<Slice> slices = new ArrayList<>();

        rig.reader(rig.backend.tables).read(Subject.of(HOT), second, second, slices::add);

        assertThat(rig.items("live-day#")).hasSize(2);
        assertThat(slices).singleElement().returns(210L, slice -> slice.counts().totalClicks());
    }

    @Test
    void aClockThatWasAheadLosesNoClickAndLeavesNothingUncompacted() {
        RollupFixture rig = halfway();
        rig.backend.clock.advance(Duration.ofDays(3));
        rig.take("shard-0", rig.taps(QUIET, 1));
        RollupWiring.counter(rig.backend).run();
        rig.backend.clock.advance(Duration.ofDays(-3));

        rig.take("shard-0", rig.taps(QUIET, 1));

        assertSettlesAt(rig, 445, 440, 5);
    }

    @Test
    void aLargeSendIsCompactedOverManyRunsAndHoldsUpNoOtherBrand() {
        RollupFixture rig = new RollupFixture();
        Campaign campaign = TestLinks.campaign("brd_2", "cmp_2", null);
        rig.backend.tables.put(campaign.toItem());
        List<Link> personal = IntStream.range(0, 3000)
                .mapToObj(n -> rig.store(TestLinks.personal(campaign, TestLinks.code('p', n))))
                .toList();
        rig.take(
                "shard-0",
                personal.stream().flatMap(link -> rig.taps(link, 1).stream()).toList());
        rig.take("shard-1", rig.taps(rig.store(QUIET), 1));
        RollupWiring.counter(rig.backend).run();
        rig.backend.clock.advance(Duration.ofMinutes(16));
        Backend slow = rig.intercepted((method, arguments, next) -> {
            if (method.equals("writeEach") && ((List<?>) arguments[0]).size() > 100) {
                await(() -> !rig.items("live-quarter#brand#brd_1").isEmpty());
                rig.backend.clock.advance(Duration.ofSeconds(30));
            }
            return next.get();
        });

        int runs = 0;
        while (RollupWiring.counter(slow).run()) {
            runs++;
            assertThat(rig.reader(rig.backend.tables)
                            .clicks(
                                    personal.stream().map(Subject::of).toList(),
                                    CountReader.EARLIEST,
                                    CountReader.LATEST)
                            .values())
                    .containsOnly(1L);
        }

        assertThat(runs).isGreaterThan(5);
        assertThat(rig.items("live-quarter#link#")).hasSize(3001);
    }

    /** Fails after a bounded number of turns if the other brand is waiting for this one. */
    private static void await(BooleanSupplier done) {
        for (int turns = 0; !done.getAsBoolean(); turns++) {
            assertThat(turns).isLessThan(3000);
            Sleeper.REAL.sleep(Duration.ofMillis(10));
        }
    }

    /** The figures are right before compaction, and in the rows alone after it. */
    private static void assertSettlesAt(RollupFixture rig, long brand, long hot, long quiet) {
        RollupWiring.counter(rig.backend).run();
        assertThat(figures(rig, rig.backend.tables)).containsExactly(brand, hot, quiet);
        rig.compact();
        rig.items("round#").forEach(item -> rig.backend.tables.delete(item.key()));
        assertThat(figures(rig, rig.backend.tables)).containsExactly(brand, hot, quiet);
    }
}
