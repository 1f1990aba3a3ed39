package waypost.core.backend;

/** Figures for CloudWatch, where alarms in the template watch them by name. */
public interface Metrics {
    void count(String name, long amount);

    void gauge(String name, double value);

    /** Publishes what was recorded; called at the end of each invocation. */
    void flush();
}
