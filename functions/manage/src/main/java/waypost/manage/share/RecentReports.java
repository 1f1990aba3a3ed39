package waypost.manage.share;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BiFunction;
import waypost.core.http.Problem;
import waypost.core.storage.RecentReads;

/** Keeps each shared report for a few seconds, so that a room full of readers costs little more than one. */
final class RecentReports {
    private static final Duration LIFETIME = Duration.ofSeconds(5);
    private static final int MAX_REPORTS = 200;

    private record Question(String shareId, SharedRange range) {}

    private record Kept(Instant askedAt, SharedReport report) {}

    private final Cache<Question, Kept> kept = Caffeine.newBuilder()
            .maximumSize(MAX_REPORTS)
            .executor(Runnable::run)
            .build();
    private final BiFunction<Share, SharedRange, Optional<SharedReport>> count;
    private final Clock clock;

    RecentReports(BiFunction<Share, SharedRange, Optional<SharedReport>> count, Clock clock) {
        this.count = count;
        this.clock = clock;
    }

    /** While the warehouse works or refuses, an older report stands in. Its {@code asOf} says how old it is. */
    Optional<SharedReport> of(Share share, SharedRange range) {
        Question question = new Question(share.id(), range);
        Instant now = clock.instant();
        Optional<Kept> last = Optional.ofNullable(kept.getIfPresent(question));
        Optional<SharedReport> older = last.map(Kept::report);
        if (last.isPresent() && RecentReads.isFresh(last.get().askedAt(), now, LIFETIME)) {
            return older;
        }
        Optional<SharedReport> report;
        try {
            report = count.apply(share, range).or(() -> older);
        } catch (Problem refusal) {
            if (older.isEmpty() || (refusal.status() != 429 && refusal.status() != 503)) {
                throw refusal;
            }
            report = older;
        }
        report.ifPresent(newest -> kept.put(question, new Kept(now, newest)));
        return report;
    }
}
