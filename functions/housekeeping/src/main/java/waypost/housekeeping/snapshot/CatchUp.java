package waypost.housekeeping.snapshot;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.RecentReads;
import waypost.core.storage.Sleeper;
import waypost.core.storage.Tokens;
import waypost.core.storage.Versioned;

/**
 * Copies a brand's new links and changes at once, for a report that is about to read them. It keeps a time of its own,
 * so the next scheduled run still sees the same changes, and does what else they call for, such as a renewal.
 */
final class CatchUp {
    /** No step starts later than this. */
    private static final Duration TIME_LIMIT = Duration.ofSeconds(20);

    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final int MAX_PAUSES = 15;

    private final SnapshotStates states;
    private final BrandCopier copier;
    private final Consumer<String> askForRun;
    private final Clock clock;
    private final Sleeper sleeper;

    CatchUp(SnapshotStates states, BrandCopier copier, Consumer<String> askForRun, Clock clock, Sleeper sleeper) {
        this.states = states;
        this.copier = copier;
        this.askForRun = askForRun;
        this.clock = clock;
        this.sleeper = sleeper;
    }

    Optional<Instant> run(String brandId) {
        Instant asked = clock.instant();
        Taken taken = states.read(brandId).value();
        Optional<Instant> complete = taken.completeAt(asked);
        if (complete.isPresent() && !copier.hasNewsFrom(brandId, Taken.missedBy(complete.get()))) {
            return Optional.of(asked);
        }
        if (complete.isEmpty() && !taken.isFirst()) {
            // After an upgrade or a wrong clock, every link has to be read again.
            return Optional.empty();
        }
        return waitForHold(brandId)
                .flatMap(held -> copyAndRelease(brandId, held, asked))
                .or(() -> complete);
    }

    private Optional<Versioned<Taken>> waitForHold(String brandId) {
        String id = Tokens.random(16);
        Optional<Versioned<Taken>> held = states.hold(brandId, id, clock.instant());
        for (int pauses = 0; held.isEmpty() && pauses < MAX_PAUSES; pauses++) {
            sleeper.sleep(PAUSE);
            held = states.hold(brandId, id, clock.instant());
        }
        return held;
    }

    private Optional<Instant> copyAndRelease(String brandId, Versioned<Taken> held, Instant asked) {
        Instant began = clock.instant();
        boolean done = false;
        try {
            done = copy(
                    brandId, held.value().completeAt(began).map(Taken::missedBy).orElse(null), asked);
        } finally {
            states.replace(brandId, held, held.value().afterCatchUp(done ? began : null));
        }
        if (!done) {
            askForRun.accept(brandId);
        }
        return done ? Optional.of(began) : Optional.empty();
    }

    /** False if the time ran out. Without {@code from}, the brand has no files yet and all its links are new. */
    private boolean copy(String brandId, @Nullable Instant from, Instant asked) {
        if (from != null) {
            return inTime(
                            asked,
                            cursor -> Optional.ofNullable(
                                    copier.copyChanges(brandId, from, cursor).nextCursor()))
                    && inTime(asked, cursor -> copier.copyLinks(brandId, from, cursor));
        }
        copier.prepare(brandId);
        boolean copied = inTime(asked, cursor -> copier.copyLinks(brandId, null, cursor));
        if (copied) {
            copier.copyCampaignsAndJobLinks(brandId);
        }
        return copied;
    }

    private interface Step {
        /** Gives the next cursor, if more may follow. */
        Optional<String> take(@Nullable String cursor);
    }

    private boolean inTime(Instant asked, Step step) {
        String cursor = null;
        do {
            if (!RecentReads.isFresh(asked, clock.instant(), TIME_LIMIT)) {
                return false;
            }
            cursor = step.take(cursor).orElse(null);
        } while (cursor != null);
        return true;
    }
}
