package waypost.clicks.warehouse;

import java.time.LocalDate;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import waypost.core.storage.Contention;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Query;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Versioned;
import waypost.core.storage.Write;

/** The stored {@link DayRecord}s, which the close and operators both change. */
public final class DayRepository {
    /** The task that starts the next close that is wanted. */
    public static final String CLOSE_TASK = "close-days";

    /** Athena's partition projection starts here, so it would find no log for an earlier day. */
    public static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);

    private static final String PARTITION = "days";

    private final Tables tables;

    public DayRepository(Tables tables) {
        this.tables = tables;
    }

    public DayRecord get(LocalDate day) {
        return read(day).value();
    }

    /** Those that the close or an operator has touched, by day. */
    public NavigableMap<LocalDate, DayRecord> all() {
        NavigableMap<LocalDate, DayRecord> days = new TreeMap<>();
        tables.queryAll(Query.of(TableName.CONTROL, PARTITION))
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
            Versioned<DayRecord> stored = read(day);
            DayRecord next = change.apply(stored.value());
            return commit.test(replace(stored, next)) ? Optional.of(next) : Optional.empty();
        });
    }

    /** A day that nothing has touched has version zero. */
    public Versioned<DayRecord> read(LocalDate day) {
        return tables.get(key(day))
                .map(item -> item.readVersioned(DayRecord.class))
                .orElseGet(() -> new Versioned<>(DayRecord.untouched(day), 0));
    }

    public Write replace(Versioned<DayRecord> before, DayRecord after) {
        return Write.after(before.version(), Item.of(key(after.day()), after));
    }

    private static Key key(LocalDate day) {
        return TableName.CONTROL.key(PARTITION, day.toString());
    }
}
