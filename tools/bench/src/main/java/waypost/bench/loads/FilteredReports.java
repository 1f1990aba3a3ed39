package waypost.bench.loads;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.kit.bed.Scan;

/** Filtered 30-day reports through the API, the task and DuckDB, with no stored answer to help. */
public final class FilteredReports implements Benchmark {
    private static final int CLICKS = 10_000_000;
    private static final int SMALL_BRANDS_CLICKS = 30_000;
    private static final int WARMING = 2;
    private static final int TRIES = 7;
    private static final String INDIAN_PHONES = "country=IN&device=mobile";
    private static final String PAGE =
            "&topLinks=10&breakdowns=city,country,device,os,browser,referrer,variant,hourOfWeek,channel,rule,tag,folder,domain,campaign,utmSource,utmMedium,utmCampaign";

    private record Timed(double seconds, long clicks, Scan scan) {
        String describe() {
            return Result.format(
                    "%,d clicks chosen. Athena would read %,.1f MB in %,d objects",
                    clicks, scan.bytes() / 1e6, scan.objects());
        }
    }

    @Override
    public String name() {
        return "filtered-report";
    }

    @Override
    public List<Result> run(Trial trial) throws IOException {
        int small = trial.scaled(SMALL_BRANDS_CLICKS);
        try (Month before = new Month(trial.folder().resolve("before"), trial.scaled(CLICKS / 10), small);
                Month after = new Month(trial.folder().resolve("after"), trial.scaled(CLICKS), small)) {
            List<Result> rows = new ArrayList<>();
            Map<String, String> questions = new LinkedHashMap<>();
            questions.put("phones in one city, by hour", "city=City+0&device=mobile&interval=hour");
            questions.put("a tag, by channel", "tag=tag1&groupBy=channel");
            questions.put("one city, with all of the console's cards", "city=City+0" + PAGE);
            questions.put("phones in India, by city", INDIAN_PHONES + "&groupBy=city");
            questions.put("no filter, with all of the console's cards", PAGE);
            for (var question : questions.entrySet()) {
                Timed timed = measure(after, after.large, question.getValue());
                rows.add(Result.of(
                                Result.format("30 days of %,d clicks: %s", trial.scaled(CLICKS), question.getKey()),
                                Result.format("%.2f s", timed.seconds()))
                        .beside(timed.describe())
                        .against("1 s", timed.seconds() <= 1));
            }
            Timed alone = measure(before, before.small, INDIAN_PHONES + "&groupBy=city");
            Timed crowded = measure(after, after.small, INDIAN_PHONES + "&groupBy=city");
            double ratio = crowded.seconds() / alone.seconds();
            rows.add(Result.of(
                            "A small brand's report, once the others have grown tenfold",
                            Result.format("%.2f s, %.2f×. %s", crowded.seconds(), ratio, crowded.describe()))
                    .beside(Result.format("before: %.2f s. %s", alone.seconds(), alone.describe()))
                    .against("1.5×", ratio <= 1.5));
            return rows;
        }
    }

    /** The median. Each try names another time zone, which makes it a question of its own. */
    private static Timed measure(Month month, Month.Sender sender, String question) throws IOException {
        List<Double> seconds = new ArrayList<>();
        long clicks = 0;
        for (int i = 0; i < WARMING + TRIES; i++) {
            String target = Result.format("/v1/stats?from=2026-03-01&tz=Etc/GMT-%d&%s", i + 1, question);
            month.home.clock.advance(Duration.ofSeconds(10));
            long start = System.nanoTime();
            clicks = Functions.call(month.manage, sender.key(), "GET", target, "")
                    .path("clicks")
                    .asLong(-1);
            seconds.add((System.nanoTime() - start) / 1e9);
        }
        if (clicks < 0
                || (question.startsWith(INDIAN_PHONES)
                        && clicks != sender.clicks().sum())) {
            throw new IllegalStateException(question + " gave " + clicks + " clicks");
        }
        return new Timed(seconds.stream().skip(WARMING).sorted().toList().get(TRIES / 2), clicks, month.lastScan());
    }
}
