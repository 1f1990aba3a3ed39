package waypost.core.backend;

/** Drops every metric: of made-up requests, or where Prometheus gets them by another way. */
public final class NoMetrics implements Metrics {
    @Override
    public void count(String name, long amount) {}

    @Override
    public void gauge(String name, double value) {}

    @Override
    public void flush() {}
}
