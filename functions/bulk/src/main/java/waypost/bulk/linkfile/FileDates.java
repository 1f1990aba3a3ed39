package waypost.bulk.linkfile;

import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.bulk.sheet.Sheet;
import waypost.management.job.JobSpec.DateOrder;

/**
 * Settles a file's order of day and month, where its owner named none. The date that shows it may be in the last row, so the
 * first date that is in doubt costs one more pass over the file.
 */
public final class FileDates {
    private final Map<LinkColumn, Integer> positions;
    private final List<Integer> dateColumns;
    private final Supplier<Sheet> fromTheStart;
    private ImportDates dates;
    private boolean searched;

    public FileDates(
            ZoneId zone, @Nullable DateOrder named, Map<LinkColumn, Integer> positions, Supplier<Sheet> fromTheStart) {
        this.positions = positions;
        this.dateColumns = Stream.of(LinkColumn.CREATED_AT, LinkColumn.EXPIRES_AT)
                .filter(positions::containsKey)
                .map(positions::get)
                .toList();
        this.fromTheStart = fromTheStart;
        this.dates = new ImportDates(zone, named);
    }

    public ImportDates forRow(List<String> cells) {
        if (dates.order() == null
                && !searched
                && dateColumns.stream().map(cells::get).anyMatch(ImportDates::isInDoubt)) {
            searched = true;
            dates = new ImportDates(dates.zone(), search());
        }
        return dates;
    }

    /** What to add to the description of the file, once its rows have been read. */
    public String description() {
        if (!searched || dates.order() == null) {
            return "";
        }
        return ", with the " + (dates.order() == DateOrder.DMY ? "day" : "month") + " first as its other dates show";
    }

    /** Columns that are not read, such as the time of the last change, count only if the others say nothing. */
    private @Nullable DateOrder search() {
        Set<DateOrder> inDates = EnumSet.noneOf(DateOrder.class);
        Set<DateOrder> inOthers = EnumSet.noneOf(DateOrder.class);
        Set<Integer> read = Set.copyOf(positions.values());
        fromTheStart.get().forEach(row -> {
            for (int column = 0; row.fault() == null && column < row.cells().size(); column++) {
                boolean isDate = dateColumns.contains(column);
                if (isDate || (inDates.isEmpty() && !read.contains(column))) {
                    ImportDates.orderShownBy(row.cells().get(column)).ifPresent((isDate ? inDates : inOthers)::add);
                }
            }
        });
        Set<DateOrder> shown = inDates.isEmpty() ? inOthers : inDates;
        return shown.size() == 1 ? shown.iterator().next() : null;
    }
}
