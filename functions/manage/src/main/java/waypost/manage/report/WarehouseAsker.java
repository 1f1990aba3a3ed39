package waypost.manage.report;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import waypost.clicks.warehouse.AnswerRepository;
import waypost.clicks.warehouse.AnswerRepository.Answer;
import waypost.clicks.warehouse.AnswerRepository.Entry;
import waypost.clicks.warehouse.WarehouseQuestion;
import waypost.core.http.Problem;
import waypost.core.storage.Queues;
import waypost.core.storage.Sleeper;
import waypost.core.storage.StorageException;
import waypost.core.storage.Task;
import waypost.core.storage.Versioned;
import waypost.management.brand.RateLimiter;

/** Gets a report's answer from the warehouse: the stored one if it is current, and otherwise by a task that it waits for. */
public final class WarehouseAsker {
    /** A task that was lost holds a question up for this long. */
    private static final Duration LEASE = Duration.ofMinutes(5);

    /** During a send no answer is ever current, so one that was stored this lately must do. */
    private static final Duration RECENT = Duration.ofSeconds(90);

    /** How far the clocks of two functions may differ. */
    private static final Duration CLOCK_SKEW = Duration.ofSeconds(5);

    /**
     * @param rest between the end of a question's query and the start of its next
     * @param patience how long a request waits, looking again after each {@code pause}
     */
    public record Pacing(
            Duration rest, Duration patience, Duration pause, int queriesPerBrandAndMinute, int queriesPerMinute) {
        public static final Pacing ATHENA =
                new Pacing(Duration.ofMinutes(1), Duration.ofSeconds(5), Duration.ofMillis(500), 20, 120);
        public static final Pacing LOCAL =
                new Pacing(Duration.ofSeconds(1), Duration.ofSeconds(15), Duration.ofMillis(50), 600, 6000);
    }

    enum Standing {
        /** The answer has all that the tables show. */
        CURRENT,
        /** It lacks only the latest taps. */
        RECENT,
        /** It is old or absent, and a new one is on its way or has to wait its turn. */
        AWAITED,
        /** It is old or absent, and the last query failed. */
        FAILED
    }

    record Outcome(@Nullable Answer answer, Standing standing) {
        boolean isOld() {
            return standing == Standing.AWAITED || standing == Standing.FAILED;
        }
    }

    private final AnswerRepository answers;
    private final Queues queues;
    private final RateLimiter rates;
    private final Pacing pacing;
    private final Clock clock;
    private final Sleeper sleeper;

    public WarehouseAsker(
            AnswerRepository answers, Queues queues, RateLimiter rates, Pacing pacing, Clock clock, Sleeper sleeper) {
        this.answers = answers;
        this.queues = queues;
        this.rates = rates;
        this.pacing = pacing;
        this.clock = clock;
        this.sleeper = sleeper;
    }

    /** Starts one query at most. */
    Outcome ask(String taskType, String brandId, WarehouseQuestion question) {
        boolean asked = false;
        for (Duration left = pacing.patience(); ; left = left.minus(pacing.pause())) {
            Versioned<Entry> read = answers.find(question.name());
            Entry entry = read.value();
            Instant now = clock.instant();
            if (question.isAnsweredBy(entry.answer(), now)) {
                return new Outcome(entry.answer(), Standing.CURRENT);
            }
            Duration untilFree = untilFree(entry, now);
            if (!left.isPositive() || (!entry.running() && (asked || untilFree.compareTo(left) >= 0))) {
                return notCurrent(entry, now);
            }
            if (!asked && !untilFree.isPositive()) {
                if (!hasAllowance(brandId)) {
                    return notCurrent(entry, now);
                }
                asked = start(Task.of(taskType, question).forBrand(brandId), question.name(), read);
            }
            sleeper.sleep(pacing.pause());
        }
    }

    private Duration untilFree(Entry entry, Instant now) {
        return entry.since().isAfter(now.plus(CLOCK_SKEW))
                ? Duration.ZERO
                : Duration.between(now, entry.since().plus(entry.running() ? LEASE : pacing.rest()));
    }

    /** Each range is a question of its own, so the rest between queries alone would not bound a brand's. All brands' together leave workers and Athena to the close. */
    private boolean hasAllowance(String brandId) {
        try {
            rates.take("reports-" + brandId, pacing.queriesPerBrandAndMinute(), ChronoUnit.MINUTES);
            rates.take("reports", pacing.queriesPerMinute(), ChronoUnit.MINUTES);
            return true;
        } catch (Problem usedUp) {
            return false;
        }
    }

    private boolean start(Task task, String name, Versioned<Entry> read) {
        if (!answers.begin(name, read)) {
            return false;
        }
        try {
            task.sendTo(queues);
        } catch (StorageException unsent) {
            answers.release(name, true);
        }
        return true;
    }

    private static Outcome notCurrent(Entry entry, Instant now) {
        Answer answer = entry.answer();
        if (answer != null && Duration.between(answer.storedAt(), now).abs().compareTo(RECENT) < 0) {
            return new Outcome(answer, Standing.RECENT);
        }
        return new Outcome(answer, entry.lastFailed() && !entry.running() ? Standing.FAILED : Standing.AWAITED);
    }
}
