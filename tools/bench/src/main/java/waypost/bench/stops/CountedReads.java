package waypost.bench.stops;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.local.edge.Edge;
import waypost.local.edge.WireRequest;

/** What one redirect environment asks of the table when every tap is of another personal link. */
public final class CountedReads implements Benchmark {
    private static final Duration BETWEEN_TAPS = Duration.ofMillis(10);

    @Override
    public String name() {
        return "counted-reads";
    }

    @Override
    public List<Result> run(Trial trial) {
        RedirectFixture fixture = new RedirectFixture();
        Edge edge = fixture.newEdge(fixture.newEnvironment());
        int taps = trial.scaled(60_000);
        for (int i = 0; i < taps; i++) {
            RedirectFixture.checkRedirect(
                    edge.answer(WireRequest.of("GET", fixture.addLink(i), Map.of("host", "wp.example"), "192.0.2.1"))
                            .join());
            fixture.backend.clock.advance(BETWEEN_TAPS);
        }
        Map<String, Long> reads = fixture.reads();
        long linkReads = requireNonNullElse(reads.remove("link"), 0L);
        double seconds = BETWEEN_TAPS.multipliedBy(taps).toMillis() / 1e3;
        String shared = reads.entrySet().stream()
                .map(read -> Result.format("`%s` %.2f", read.getKey(), read.getValue() / seconds))
                .collect(Collectors.joining(", "));
        return List.of(
                Result.of("Link reads per uncached redirect", Result.format("%.3f", (double) linkReads / taps))
                        .against("1", linkReads == taps),
                Result.of(
                                Result.format("Writes and queries in %,d redirects", taps),
                                Long.toString(fixture.otherCalls()))
                        .against("0", fixture.otherCalls() == 0),
                Result.of("Shared reads per environment and second", shared));
    }
}
