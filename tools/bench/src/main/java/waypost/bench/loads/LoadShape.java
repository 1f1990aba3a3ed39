package waypost.bench.loads;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.stream.Gatherers;
import waypost.rig.template.Deployment;

/**
 * Who taps what, and how the stack is set up for it. Rates are taps a second.
 *
 * @param brandShares each brand's share of the shared and personal taps, largest first
 * @param hotRate further taps, all on the largest brand's first link
 * @param edges how many standard log files cover the same minutes
 * @param webhookEvery one brand in so many has a click webhook; none at zero
 */
record LoadShape(
        List<Double> brandShares,
        double sharedRate,
        double personalRate,
        double hotRate,
        int shards,
        Duration batchWindow,
        int edges,
        int webhookEvery,
        int linksWarmReads) {

    static final int PLATFORM_BRANDS = 2000;
    static final double PERSONAL_SHARE = 0.13;
    static final double SECONDS_PER_DAY = 86_400;

    private static final JsonNode PARAMETERS = Deployment.byDefault().parameters();
    private static final Duration BATCH_WINDOW =
            Duration.ofSeconds(PARAMETERS.at("/ClickBatchSeconds/Default").asInt());
    private static final int DEFAULT_WARM_READS =
            PARAMETERS.at("/LinksWarmReadsPerSecond/Default").asInt();
    private static final double PLATFORM_RATE = 900;
    private static final int PEAK_WARM_READS = 100_000;

    static LoadShape small(double scale) {
        return mixed(List.of(1.0), scale, 1, BATCH_WINDOW, 2, 0);
    }

    /** One brand's personal taps alone, at half of what a shard takes. */
    static LoadShape send() {
        return new LoadShape(List.of(1.0), 0, 500, 0, 1, BATCH_WINDOW, 1, 0, DEFAULT_WARM_READS);
    }

    static LoadShape platform(double scale) {
        return mixed(Zipf.shares(brands(scale)), PLATFORM_RATE * scale, scaled(32, scale), BATCH_WINDOW, 16, 4);
    }

    static LoadShape peak(double scale) {
        return new LoadShape(
                Zipf.shares(brands(scale)),
                60_000 * scale,
                10_000 * scale,
                80_000 * scale,
                scaled(200, scale),
                BATCH_WINDOW,
                1,
                4,
                PEAK_WARM_READS);
    }

    /**
     * One of Platform's brands for each run of so many ranks, with that run's mean rate. Taps, brands and links all
     * shrink alike, so each subject has about the rows that it has at full size. One shard and long batches keep it quick.
     */
    static LoadShape sampleOfPlatform(int oneIn, double scale) {
        List<Double> shares = Zipf.shares(PLATFORM_BRANDS).stream()
                .gather(Gatherers.windowFixed(oneIn))
                .map(run -> run.stream().mapToDouble(share -> share).sum())
                .toList();
        return mixed(shares, PLATFORM_RATE * scale / oneIn, 1, Duration.ofSeconds(30), 1, 0);
    }

    double rate() {
        return sharedRate + personalRate + hotRate;
    }

    private static LoadShape mixed(
            List<Double> brandShares, double rate, int shards, Duration batchWindow, int edges, int webhookEvery) {
        return new LoadShape(
                brandShares,
                rate * (1 - PERSONAL_SHARE),
                rate * PERSONAL_SHARE,
                0,
                shards,
                batchWindow,
                edges,
                webhookEvery,
                DEFAULT_WARM_READS);
    }

    private static int brands(double scale) {
        return scaled(PLATFORM_BRANDS, scale);
    }

    private static int scaled(int count, double scale) {
        return (int) Math.max(1, Math.round(count * scale));
    }
}
