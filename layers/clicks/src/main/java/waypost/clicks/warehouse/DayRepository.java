package waypost.clicks.warehouse;

import java.time.LocalDate;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import waypost.core.storage.Contention;
import waypost.core.storage.Item;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;

/** The stored {@link DayRecord}s, which the close and operators both change. */
public final class DayRepository {
    /** The task that starts the next close that is wanted. */
    public static final String CLOSE_TASK = "close-days";

    /** Athena's partition projection starts here, so it would find no log for an earlier day. */
    public static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);

    private final Tables tables;

    public DayRepository(Tables tables) {
        this.tables = tables;
    }

    public DayRecord get(LocalDate day) {
        return read(day, tables.get(DayRecord.storageKey(day)));
    }

    /** Those that the close or an operator has touched, by day. */
    public NavigableMap<LocalDate, DayRecord> all() {
        NavigableMap<LocalDate, DayRecord> days = new TreeMap<>();
        tables.queryAll(DayRecord.all())
                .map(item -> item.read(DayRecord.class))
                .forEach(day -> days.put(day.day(), day));
        return days;
    }

    public DayRecord change(LocalDate day, UnaryOperator<DayRecord> change) {
        return change(day, change, tables::write);
    }

    /** {@code commit} makes the write, with any others that belong to it, and says whether it won. */
    public DayRecord change(LocalDate day, UnaryOperator<DayRecord> change, Predicate<Write> commit) {
        return Contention.retry(() -> {
            Optional<Item> stored = tables.get(DayRecord.storageKey(day));
            DayRecord next = change.apply(read(day, stored));
            return commit.test(Write.after(stored.map(Item::version).orElse(0L), next.toItem()))
                    ? Optional.of(next)
                    : Optional.empty();
        });
    }

    private static DayRecord read(LocalDate day, Optional<Item> stored) {
        return stored.map(item -> item.read(DayRecord.class)).orElseGet(() -> DayRecord.untouched(day));
    }
}
