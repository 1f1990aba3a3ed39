package waypost.cli.client;

import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Repeats a request after a 429, an outage or a lost answer, where that cannot do anything twice. */
public final class Retries {
    /** How long to go on, counting only the pauses. */
    enum Patience {
        NONE(Duration.ZERO),
        /** For a request that is not idempotent. It is repeated only if it certainly had no effect. */
        UNLESS_DELIVERED(Duration.ofSeconds(90)),
        USUAL(Duration.ofSeconds(90)),
        THROUGH_A_RESTART(Duration.ofMinutes(10));

        private final Duration limit;

        Patience(Duration limit) {
            this.limit = limit;
        }
    }

    interface Attempt<T> {
        /** {@code mayHaveActed} if an earlier attempt could have been carried out. */
        T run(boolean mayHaveActed) throws IOException, InterruptedException, ErrorResponse;
    }

    private record Setback(Failure failure, boolean mayHaveActed, Duration retryAfter) {}

    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    private final Consumer<String> notes;
    private final Consumer<Duration> sleep;
    private final Duration longestWait;
    private final Set<String> reachedOrigins = ConcurrentHashMap.newKeySet();

    public Retries(Consumer<String> notes, Consumer<Duration> sleep) {
        this(notes, sleep, ChronoUnit.FOREVER.getDuration());
    }

    /** No request pauses for more than {@code longestWait} in all, however patient it is. */
    public Retries(Consumer<String> notes, Consumer<Duration> sleep, Duration longestWait) {
        this.notes = notes;
        this.sleep = sleep;
        this.longestWait = longestWait;
    }

    Duration capped(Duration wait) {
        return Collections.min(List.of(wait, longestWait));
    }

    /** The URL without its path, which in an upload address is a credential. */
    static String origin(URI url) {
        return url.getScheme() + "://" + url.getRawAuthority();
    }

    /** {@code ifNeverReached} says what decides the address, for a failure to get any answer from it. */
    <T> T run(URI url, String ifNeverReached, Patience patience, Attempt<T> attempt) {
        Duration left = capped(patience.limit);
        boolean mayHaveActed = false;
        for (Duration backoff = FIRST_PAUSE;
                ;
                backoff = Collections.min(List.of(backoff.multipliedBy(2), LONGEST_PAUSE))) {
            Setback setback;
            try {
                T result = attempt.run(mayHaveActed);
                reachedOrigins.add(origin(url));
                return result;
            } catch (ErrorResponse refusal) {
                reachedOrigins.add(origin(url));
                setback = of(refusal);
            } catch (IOException e) {
                setback = of(e, url, ifNeverReached);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw Failure.interrupted();
            }
            mayHaveActed |= setback.mayHaveActed();
            if (mayHaveActed && patience == Patience.UNLESS_DELIVERED) {
                throw setback.failure().advising("The change may have been made. Look before you repeat it.");
            }
            // The jitter keeps parallel scripts from coming back together.
            Duration pause = Collections.max(List.of(backoff, setback.retryAfter()))
                    .plusMillis(ThreadLocalRandom.current().nextLong(backoff.toMillis() / 4));
            left = left.minus(pause);
            if (left.isNegative()) {
                throw setback.failure();
            }
            notes.accept(setback.failure().lines().getFirst() + " Trying again in " + Math.max(1, pause.toSeconds())
                    + " s.");
            sleep.accept(pause);
        }
    }

    void pause(Duration length, @Nullable String why) {
        if (why != null) {
            notes.accept(why);
        }
        sleep.accept(length);
    }

    private static Setback of(ErrorResponse refusal) {
        if (refusal.failure().exit() != Exit.UNAVAILABLE) {
            throw refusal.failure();
        }
        return new Setback(refusal.failure(), refusal.status() != 429, refusal.retryAfter());
    }

    private Setback of(IOException cause, URI url, String ifNeverReached) {
        boolean unsent = cause instanceof ConnectException
                || cause instanceof HttpConnectTimeoutException
                || cause instanceof SSLHandshakeException;
        Failure failure = new Failure(
                Exit.UNAVAILABLE, "unreachable", "No answer from " + origin(url) + ": " + reason(cause) + ".");
        if (!reachedOrigins.contains(origin(url))) {
            failure = failure.advising(ifNeverReached);
            // An address that has never answered is more likely wrong than restarting.
            if (unsent) {
                throw failure;
            }
        }
        return new Setback(failure, !unsent, Duration.ZERO);
    }

    static String reason(IOException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnresolvedAddressException) {
                return "the host's name is unknown";
            }
        }
        return switch (failure) {
            case HttpTimeoutException _ -> "it took too long";
            case ConnectException _ -> "nothing is listening there";
            case SSLException _ -> "TLS failed (" + failure.getMessage() + ")";
            default -> "the connection broke";
        };
    }
}
