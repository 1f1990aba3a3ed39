package waypost.bench.rig;

import waypost.bench.Result;

/**
 * One run of wrk.
 *
 * @param failures answers of 400 and above, broken connections and timeouts
 * @param misses answers that the edge fetched from the origin, where those were counted
 */
public record Load(long requests, long micros, long failures, long p50Micros, long p99Micros, long misses) {
    public double perSecond() {
        return requests * 1e6 / micros;
    }

    /** This rate as a share of nginx's, against the least share that is wanted. */
    public Result versus(Load nginx, String what, double target) {
        double ratio = perSecond() / nginx.perSecond();
        return Result.of(what, Result.format("%.3f×: %,.0f a second, p99 %.1f ms", ratio, perSecond(), p99Micros / 1e3))
                .beside(Result.format("nginx, static 302: %,.0f a second", nginx.perSecond()))
                .against("≥ " + target + "×", ratio >= target);
    }
}
