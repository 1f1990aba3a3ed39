package waypost.bench.cost;

import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;

/** Counted use of AWS, and what it leaves stored. */
final class Bill {
    private final Map<Charge, Double> amounts = new EnumMap<>(Charge.class);
    private double tableBytes;
    private double objectBytes;

    synchronized void add(Charge charge, double amount) {
        amounts.merge(charge, amount, Double::sum);
    }

    synchronized void keep(double inTables, double inObjects) {
        tableBytes += inTables;
        objectBytes += inObjects;
    }

    /** Scales a bill for {@code units} operations to one for a million. */
    synchronized Bill perMillion(int units) {
        double factor = 1e6 / units;
        Bill scaled = new Bill();
        amounts.forEach((charge, amount) -> scaled.add(charge, amount * factor));
        scaled.keep(tableBytes * factor, objectBytes * factor);
        return scaled;
    }

    synchronized double amount(Charge charge) {
        return amounts.getOrDefault(charge, 0.0);
    }

    double dollars(Charge charge) {
        return amount(charge) * charge.dollars;
    }

    double dollars() {
        return Stream.of(Charge.values()).mapToDouble(this::dollars).sum();
    }

    /** A GB costs 0.25 a month in DynamoDB and 0.20 more for point-in-time recovery, and 0.023 in S3. */
    synchronized double storageDollarsPerMonth() {
        return (tableBytes * 0.45 + objectBytes * 0.023) / (1L << 30);
    }
}
