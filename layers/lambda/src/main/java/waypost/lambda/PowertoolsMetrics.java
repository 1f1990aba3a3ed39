package waypost.lambda;

import java.util.LinkedHashMap;
import java.util.Map;
import software.amazon.lambda.powertools.metrics.MetricsBuilder;
import software.amazon.lambda.powertools.metrics.model.MetricUnit;
import waypost.core.backend.Metrics;
import waypost.core.backend.Settings;

/**
 * Metrics as embedded-format log lines, in the namespace {@code POWERTOOLS_METRICS_NAMESPACE} with the one dimension
 * {@code Service}. Powertools is loaded by the first metric, so an invocation that records none pays nothing.
 */
public final class PowertoolsMetrics implements Metrics {
    private final Settings settings;
    private final Map<String, Long> counts = new LinkedHashMap<>();
    private final Map<String, Double> gauges = new LinkedHashMap<>();

    public PowertoolsMetrics(Settings settings) {
        this.settings = settings;
    }

    @Override
    public synchronized void count(String name, long amount) {
        counts.merge(name, amount, Long::sum);
    }

    @Override
    public synchronized void gauge(String name, double value) {
        gauges.put(name, value);
    }

    @Override
    public synchronized void flush() {
        if (counts.isEmpty() && gauges.isEmpty()) {
            return;
        }
        var powertools = MetricsBuilder.builder()
                .withNamespace(settings.find("POWERTOOLS_METRICS_NAMESPACE").orElse("Waypost"))
                .withService(settings.find("POWERTOOLS_SERVICE_NAME").orElse("waypost"))
                .build();
        counts.forEach((name, amount) -> powertools.addMetric(name, amount.doubleValue(), MetricUnit.COUNT));
        gauges.forEach((name, value) -> powertools.addMetric(name, value, MetricUnit.NONE));
        counts.clear();
        gauges.clear();
        powertools.flush();
    }
}
