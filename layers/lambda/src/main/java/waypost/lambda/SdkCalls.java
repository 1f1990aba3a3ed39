package waypost.lambda;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import software.amazon.awssdk.core.exception.SdkException;
import waypost.core.storage.Contention;
import waypost.core.storage.StorageException;

/** Runs SDK calls for the storage adapters. */
public final class SdkCalls {
    private SdkCalls() {}

    /** @param action finishes the sentence "cannot ...", and names no key, since it is logged */
    public static <T> T call(String action, Supplier<T> call) {
        try {
            return call.get();
        } catch (SdkException | UncheckedIOException e) {
            throw new StorageException("cannot " + action, e);
        }
    }

    public static void run(String action, Runnable call) {
        call(action, () -> {
            call.run();
            return true;
        });
    }

    /**
     * Repeats a batch call, which may succeed in part, until nothing is left.
     *
     * @param attempt gives the entries that the service did not take
     */
    public static <T> void drain(String action, List<T> entries, UnaryOperator<List<T>> attempt) {
        List<T> left = new ArrayList<>(entries);
        Contention.retry(() -> {
            List<T> refused = call(action, () -> attempt.apply(List.copyOf(left)));
            left.clear();
            left.addAll(refused);
            return left.isEmpty() ? Optional.of(true) : Optional.empty();
        });
    }
}
