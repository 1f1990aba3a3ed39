package waypost.manage.report;

import org.jspecify.annotations.Nullable;
import waypost.clicks.warehouse.RateCounts.Count;

/** The statistics of click rates. */
final class Proportions {
    private static final double Z_95 = 1.959964;

    /** An outcome this much less likely than the likeliest changes no verdict. */
    private static final double NEGLIGIBLE = 1e-18;

    private Proportions() {}

    static @Nullable Double rate(long tapped, long recipients) {
        return recipients == 0 ? null : Math.min(1, (double) tapped / recipients);
    }

    /** Wilson's score interval at 95%, which stays within 0 and 1 at any count. */
    static Report.@Nullable ConfidenceInterval interval(Count count) {
        if (count.recipients() == 0) {
            return null;
        }
        double n = (double) count.recipients();
        double rate = count.tapped() / n;
        double z2 = Z_95 * Z_95;
        double centre = (rate + z2 / (2 * n)) / (1 + z2 / n);
        double radius = Z_95 * Math.sqrt(rate * (1 - rate) / n + z2 / (4 * n * n)) / (1 + z2 / n);
        return new Report.ConfidenceInterval(
                Math.clamp(centre - radius, 0, rate), Math.clamp(centre + radius, rate, 1));
    }

    /** Fisher's exact test, one-sided: the chance of such a lead or a larger one, if the two were equally good. */
    static double chanceOfLead(Count leader, Count other) {
        long own = leader.recipients();
        long others = other.recipients();
        long taps = leader.tapped() + other.tapped();
        // Each outcome is a number of the leader's taps, and is weighed against the likeliest.
        long likeliest = (own + 1) * (taps + 1) / (own + others + 2);
        double all = 0;
        double asLarge = 0;
        double weight = 1;
        for (long x = likeliest; weight > NEGLIGIBLE; x++) {
            all += weight;
            asLarge += x >= leader.tapped() ? weight : 0;
            weight *= (double) (own - x) * (taps - x) / ((x + 1.0) * (others - taps + x + 1));
        }
        weight = 1;
        for (long x = likeliest; weight > NEGLIGIBLE; x--) {
            weight *= (double) x * (others - taps + x) / ((own - x + 1.0) * (taps - x + 1));
            all += weight;
            asLarge += x - 1 >= leader.tapped() ? weight : 0;
        }
        return asLarge / all;
    }
}
