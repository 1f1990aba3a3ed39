package waypost.aws;

import java.time.Duration;
import java.util.function.Supplier;
import waypost.core.http.Request;
import waypost.lambda.HttpFunction;
import waypost.lambda.PrimingStages;
import waypost.lambda.SnapStartHooks;

/** What goes into a management function's snapshot: its routes by a rehearsal, and its connections by refusals. */
public final class ApiPriming {
    /** The quick compiler takes a method after 200 calls, and most run several times in a round. */
    private static final int ROUNDS = 100;

    private static final int REFUSALS = 200;

    private ApiPriming() {}

    /** @param unknownKey is all that the real handler is sent. It reads a table and a secret, and ends in a 401 */
    public static SnapStartHooks of(
            HttpFunction real, Request unknownKey, Supplier<ApiRehearsal> rehearsal, Duration stageLimit) {
        return new SnapStartHooks(
                () -> {
                    PrimingStages.rehearse(ROUNDS, stageLimit, rehearsal.get()::round);
                    // Only the real services warm credentials, TLS and HTTP.
                    PrimingStages.repeat(REFUSALS, stageLimit, () -> refuse(real, unknownKey));
                },
                () -> {});
    }

    private static void refuse(HttpFunction real, Request unknownKey) {
        SnapStartHooks.leaveOutOfAccessLog();
        int status = real.answer(unknownKey).status();
        if (status != 401) {
            throw new IllegalStateException("an unknown key was answered with " + status);
        }
    }
}
