package waypost.kit;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import waypost.core.backend.Metrics;

/** Keeps each count's total and each gauge's last value. */
public final class RecordedMetrics implements Metrics {
    private final Map<String, Double> values = new ConcurrentHashMap<>();

    public double value(String name) {
        return values.getOrDefault(name, 0.0);
    }

    @Override
    public void count(String name, long amount) {
        values.merge(name, (double) amount, Double::sum);
    }

    @Override
    public void gauge(String name, double value) {
        values.put(name, value);
    }

    @Override
    public void flush() {}
}
