package waypost.clicks.warehouse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Consistency;
import waypost.core.storage.Contention;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Packed;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Versioned;
import waypost.core.storage.Write;

/** Keeps the warehouse's last answer to each question of a report, and the lease on asking it again. */
public final class AnswerRepository {
    private static final Duration LIFETIME = Duration.ofDays(30);
    private static final String PREFIX = "answer#";

    /** {@code stamp} and {@code asOf} are those of the question that it answers. */
    public record Answer(
            @JsonProperty("result") Packed result,
            @JsonProperty("stamp") Map<String, String> stamp,
            @JsonProperty("asOf") Instant asOf,
            @JsonProperty("storedAt") Instant storedAt) {}

    /** @param since when the running query was asked for, or else when the last one ended */
    public record Entry(
            @JsonProperty("answer") @Nullable Answer answer,
            @JsonProperty("running") boolean running,
            @JsonProperty("lastFailed") boolean lastFailed,
            @JsonProperty("since") Instant since)
            implements Stored {
        private static final Entry NONE = new Entry(null, false, false, Instant.EPOCH);
    }

    private final Tables tables;
    private final Clock clock;

    public AnswerRepository(Tables tables, Clock clock) {
        this.tables = tables;
        this.clock = clock;
    }

    public Versioned<Entry> find(String name) {
        return tables.get(key(name))
                .map(item -> item.readVersioned(Entry.class))
                .orElse(new Versioned<>(Entry.NONE, 0));
    }

    /** The answers to those of the questions that have one, by the question's name. */
    public Map<String, Answer> answers(Collection<String> names) {
        Map<String, Answer> answers = new HashMap<>();
        tables.getAll(names.stream().map(AnswerRepository::key).toList(), Consistency.STRONG)
                .forEach((key, item) -> {
                    Answer answer = item.read(Entry.class).answer();
                    if (answer != null) {
                        answers.put(key.partition().substring(PREFIX.length()), answer);
                    }
                });
        return answers;
    }

    /** Takes the lease. False if the entry has changed since it was read. */
    public boolean begin(String name, Versioned<Entry> read) {
        Entry old = read.value();
        return save(name, read.version(), new Entry(old.answer(), true, old.lastFailed(), clock.instant()));
    }

    /** Ends the lease, and keeps the result unless a later question has been answered meanwhile. */
    public void finish(WarehouseQuestion question, Stored result) {
        Instant now = clock.instant();
        Answer answer = new Answer(Packed.of(result), question.stamp(), question.asOf(), now);
        change(
                question.name(),
                old -> new Entry(question.isAnsweredBy(old.answer(), now) ? old.answer() : answer, false, false, now));
    }

    /** Ends the lease, and leaves the answer as it is. */
    public void release(String name, boolean failed) {
        change(name, old -> new Entry(old.answer(), false, failed, clock.instant()));
    }

    private void change(String name, UnaryOperator<Entry> change) {
        Contention.untilWon(() -> {
            Versioned<Entry> read = find(name);
            return save(name, read.version(), change.apply(read.value()));
        });
    }

    private boolean save(String name, long readVersion, Entry entry) {
        Item item = Item.of(key(name), entry).expiring(clock.instant().plus(LIFETIME));
        return tables.write(Write.after(readVersion, item));
    }

    private static Key key(String name) {
        return TableName.SCRATCH.key(PREFIX + name);
    }
}
