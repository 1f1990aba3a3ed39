package waypost.local;

import waypost.core.backend.Metrics;

/** There is no CloudWatch here. What would raise an alarm on AWS is in the log as well. */
public final class NoMetrics implements Metrics {
    @Override
    public void count(String name, long amount) {}

    @Override
    public void gauge(String name, double value) {}

    @Override
    public void flush() {}
}
