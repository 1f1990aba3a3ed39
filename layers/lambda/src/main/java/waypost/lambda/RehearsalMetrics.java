package waypost.lambda;

import waypost.core.backend.Metrics;

/** Drops what made-up requests count, so that none of it reaches an alarm. */
public final class RehearsalMetrics implements Metrics {
    @Override
    public void count(String name, long amount) {}

    @Override
    public void gauge(String name, double value) {}

    @Override
    public void flush() {}
}
