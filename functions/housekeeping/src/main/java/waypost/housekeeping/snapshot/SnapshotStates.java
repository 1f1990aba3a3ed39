package waypost.housekeeping.snapshot;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import waypost.core.storage.Item;
import waypost.core.storage.RecentReads;
import waypost.core.storage.Tables;
import waypost.core.storage.Versioned;
import waypost.core.storage.Write;

/** Stores where each brand's snapshot stands. Files are read and then replaced, so one run at a time holds a brand. */
final class SnapshotStates {
    private final Tables tables;

    SnapshotStates(Tables tables) {
        this.tables = tables;
    }

    Versioned<Taken> read(String brandId) {
        return tables.get(Taken.keyOf(brandId))
                .map(item -> item.readVersioned(Taken.class))
                .orElse(new Versioned<>(Taken.NEVER, 0));
    }

    /** Takes or keeps the hold on a brand. Gives nothing if another run has it. */
    Optional<Versioned<Taken>> hold(String brandId, String runId, Instant now) {
        Versioned<Taken> stored = read(brandId);
        Taken taken = stored.value();
        if (taken.isHeld(now) && !taken.runId().equals(runId)) {
            return Optional.empty();
        }
        Instant heldAt = taken.heldAt();
        boolean justHeld = heldAt != null && RecentReads.isFresh(heldAt, now, Duration.ofMinutes(1));
        return justHeld ? Optional.of(stored) : replace(brandId, stored, taken.heldBy(runId, now));
    }

    /** Gives nothing if another run has got in between. */
    Optional<Versioned<Taken>> replace(String brandId, Versioned<Taken> before, Taken after) {
        return tables.write(Write.after(before.version(), Item.of(Taken.keyOf(brandId), after)))
                ? Optional.of(new Versioned<>(after, before.version() + 1))
                : Optional.empty();
    }
}
