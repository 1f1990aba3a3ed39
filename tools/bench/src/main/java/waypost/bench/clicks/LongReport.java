package waypost.bench.clicks;

import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.clicks.agent.Agent;
import waypost.clicks.agent.Bots;
import waypost.clicks.count.CountLine;
import waypost.clicks.count.FinalDay;
import waypost.clicks.count.FinalRows;
import waypost.clicks.count.LiveCounts;
import waypost.clicks.count.LiveRows;
import waypost.clicks.count.Quarter;
import waypost.clicks.count.SealedDays;
import waypost.clicks.count.Subject;
import waypost.clicks.log.Click;
import waypost.clicks.warehouse.Filters;
import waypost.clicks.warehouse.Grouping;
import waypost.core.backend.Backend;
import waypost.core.storage.Pace;
import waypost.core.storage.Tables;
import waypost.embedded.EmbeddedBackend;
import waypost.kit.MemoryBackend;
import waypost.kit.traffic.Client;
import waypost.kit.traffic.Crowd;
import waypost.kit.traffic.TestLinks;
import waypost.manage.SharedWiring;
import waypost.manage.report.Asker;
import waypost.manage.report.Interval;
import waypost.manage.report.Report;
import waypost.manage.report.ReportQuery;
import waypost.management.api.ApiJson;

/**
 * A 90-day report on a campaign with 2 million taps over 16 shards, on the embedded table. The taps are spread evenly,
 * which makes the most rows. The close waits a day for the standard log, so the last two days are live.
 */
public final class LongReport implements Benchmark {
    private static final int DAYS = 90;
    private static final int OPEN_DAYS = 2;
    private static final int SHARDS = 16;
    private static final Subject CAMPAIGN = Subject.campaign("brd_1", "cmp_1");
    private static final LocalDate FIRST_DAY = LocalDate.parse("2026-01-01");

    @Override
    public String name() {
        return "report";
    }

    @Override
    public List<Result> run(Trial trial) {
        MemoryBackend defaults = new MemoryBackend();
        try (EmbeddedBackend backend =
                new EmbeddedBackend(trial.folder(), defaults.settings(), defaults.clock, defaults.metrics)) {
            Tables tables = backend.tables();
            int perDay = Math.ceilDiv(trial.scaled(2_000_000), DAYS);
            for (int day = 0; day < DAYS; day++) {
                // This report never reads the links' and the brand's rows, and leaving them out shortens the set-up.
                List<CountLine> lines =
                        CountLine.of(clicksOn(day, perDay), (subject, _) -> subject.equals(CAMPAIGN), Set.of());
                new LiveRows(tables).add(lines, Instant.ofEpochSecond(day + 1), Pace.unlimited());
            }
            double allLive = seconds(backend, perDay);

            Map<String, Instant> lastClicked = new HashMap<>();
            for (int day = 0; day < DAYS - OPEN_DAYS; day++) {
                close(backend, FIRST_DAY.plusDays(day), clicksOn(day, perDay), lastClicked);
            }
            double usual = seconds(backend, perDay);
            return List.of(Result.of("90-day campaign report, by hour and city", Result.format("%.3f s", usual))
                    .beside(Result.format("with no day closed: %.3f s", allLive))
                    .against("under 1 s", usual < 1));
        }
    }

    /** The median time of five reports. */
    private static double seconds(Backend backend, int perDay) {
        ReportQuery query = new ReportQuery(
                Quarter.firstOf(FIRST_DAY).start(),
                Quarter.firstOf(FIRST_DAY.plusDays(DAYS)).start(),
                Interval.HOUR,
                ZoneId.of("Asia/Kolkata"),
                Filters.NONE,
                Grouping.of(Grouping.Kind.CITY),
                List.of(),
                0,
                false);
        return IntStream.range(0, 5)
                .mapToDouble(_ -> {
                    long start = System.nanoTime();
                    Report report = new SharedWiring(backend)
                            .reports
                            .of(CAMPAIGN, query, Asker.BRAND)
                            .orElseThrow();
                    ApiJson.write(report);
                    if (report.clicks() != (long) DAYS * perDay) {
                        throw new IllegalStateException("the report has " + report.clicks() + " clicks");
                    }
                    return (System.nanoTime() - start) / 1e9;
                })
                .sorted()
                .toArray()[2];
    }

    private static List<Click> clicksOn(int day, int count) {
        Crowd crowd = new Crowd(day);
        SplittableRandom random = new SplittableRandom(day);
        long midnight = Quarter.firstOf(FIRST_DAY.plusDays(day)).start().toEpochMilli();
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    Client client = crowd.next();
                    Agent agent = Agent.of(client.agent());
                    String sequence = Long.toString((long) day * count + i + 1);
                    String referrer = client.referrer().isEmpty()
                            ? null
                            : URI.create(client.referrer()).getHost();
                    return new Click(
                            Click.FORMAT,
                            sequence,
                            midnight + Duration.ofDays(1).toMillis() * i / count,
                            "shard-" + random.nextInt(SHARDS),
                            sequence,
                            "brd_1",
                            "~/" + TestLinks.code('p', random.nextInt(1_000_000)),
                            CAMPAIGN.id(),
                            "job_1",
                            "GET",
                            302,
                            null,
                            Bots.VERSION,
                            client.address(),
                            client.address(),
                            client.asn(),
                            client.agent(),
                            agent.device(),
                            agent.os(),
                            agent.browser(),
                            client.country(),
                            client.city(),
                            referrer,
                            null,
                            null,
                            null,
                            null,
                            null,
                            null,
                            null,
                            null);
                })
                .toList();
    }

    private static void close(Backend backend, LocalDate day, List<Click> clicks, Map<String, Instant> lastClicked) {
        Tables tables = backend.tables();
        FinalDay figures = new FinalDay(CAMPAIGN, day);
        for (Click click : clicks) {
            figures.add(click);
            Instant last = lastClicked.put(click.linkId(), click.at());
            if (last == null || !Quarter.of(last).equals(Quarter.of(click.at()))) {
                figures.addUniques(click.at(), last, 1);
            }
        }
        new FinalRows(tables, new LiveCounts(tables, backend.objects())).settle(figures);
        new SealedDays(tables).markClosed(day);
    }
}
