package waypost.core.storage;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Repeats a read followed by a conditional write until no other writer gets in between. */
public final class Contention {
    private static final int MAX_ATTEMPTS = 20;

    private Contention() {}

    /** Runs the attempt until it gives a result; it gives none when its write lost. */
    public static <T> T retry(Supplier<Optional<T>> attempt) {
        for (int attempts = 1; attempts <= MAX_ATTEMPTS; attempts++) {
            Optional<T> result = attempt.get();
            if (result.isPresent()) {
                return result.get();
            }
            pause(attempts);
        }
        throw new StorageException("too many writers are changing the same item");
    }

    /** Runs the attempt until it says that its write won. */
    public static void untilWon(BooleanSupplier attempt) {
        retry(() -> attempt.getAsBoolean() ? Optional.of(true) : Optional.empty());
    }

    private static void pause(int attempts) {
        try {
            Thread.sleep(Tokens.below((long) attempts * attempts));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StorageException("interrupted between attempts", e);
        }
    }
}
