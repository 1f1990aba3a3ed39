package waypost.kit;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicReference;

/** A clock that a test moves. It otherwise stands still, unless it is {@link #ticking}. */
public final class ManualClock extends Clock {
    private final Clock base;
    private final AtomicReference<Duration> offset = new AtomicReference<>(Duration.ZERO);

    public ManualClock() {
        this(Instant.parse("2026-03-01T12:00:00Z"));
    }

    public ManualClock(Instant start) {
        this(Clock.fixed(start, ZoneOffset.UTC));
    }

    private ManualClock(Clock base) {
        this.base = base;
    }

    /** Starts at the real time, and runs on from wherever it is moved. */
    public static ManualClock ticking() {
        return new ManualClock(Clock.systemUTC());
    }

    public void advance(Duration duration) {
        offset.updateAndGet(duration::plus);
    }

    public void set(Instant time) {
        offset.set(Duration.between(base.instant(), time));
    }

    @Override
    public Instant instant() {
        return base.instant().plus(requireNonNull(offset.get()));
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException("use instant().atZone(zone)");
    }
}
