package waypost.management.api;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.storage.StorageException;

/** The one place where a failure becomes an answer. */
public final class Problems {
    public static final String MEDIA_TYPE = "application/problem+json";

    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    private Problems() {}

    /** Logs whatever is not the caller's fault, once. */
    public static Problem from(RuntimeException failure) {
        return switch (failure) {
            case Problem problem -> problem;
            case StorageException storage -> {
                LOG.warn("Storage is unavailable", storage);
                yield Problem.unavailable(
                        "Storage is unavailable. Try again, with the same Idempotency-Key if you sent one.");
            }
            default -> {
                LOG.error("A request failed", failure);
                yield Problem.of(500, "internal_error", "Waypost failed to answer. The operator's log has the cause.");
            }
        };
    }

    public static Reply reply(Problem problem) {
        Reply reply = Reply.of(problem.status(), MEDIA_TYPE, ApiJson.write(ProblemDetails.of(problem)));
        Duration wait = problem.retryAfter();
        if (wait != null) {
            reply = reply.withHeader("retry-after", Long.toString(Math.max(1, Math.ceilDiv(wait.toMillis(), 1000))));
        }
        return problem.status() == 401 ? reply.withHeader("www-authenticate", "Bearer") : reply;
    }
}
