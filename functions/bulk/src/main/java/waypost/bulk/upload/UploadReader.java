package waypost.bulk.upload;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import waypost.bulk.sheet.Cells;
import waypost.bulk.sheet.Row;
import waypost.bulk.sheet.Sheet;
import waypost.bulk.sheet.Upload;
import waypost.bulk.step.PlannedRow;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.management.brand.Brand;
import waypost.management.url.DestinationPolicy;

/** What campaign files and imports share while one is read: the upload, and the checks of its destinations. */
public final class UploadReader implements AutoCloseable {
    /** Each new host costs a read of the table, and the whole file must be read within Lambda's 15 minutes. */
    private static final int MAX_HOSTS = 30_000;

    public final Brand brand;
    public final DestinationPolicy destinations;
    private final Upload upload;
    private final Set<String> hosts = new HashSet<>();

    UploadReader(Brand brand, DestinationPolicy destinations, Upload upload) {
        this.brand = brand;
        this.destinations = destinations;
        this.upload = upload;
    }

    public Sheet sheet(Predicate<List<String>> isHeader) {
        return upload.read(isHeader);
    }

    /** Plans each sound row. A {@link Problem} from the planner becomes that row's error. */
    public void planRows(Sheet sheet, Function<Row, PlannedRow> planner, Consumer<PlannedRow> rows) {
        sheet.forEach(row -> {
            PlannedRow planned = planOrRefuse(row, planner);
            noteHost(planned.destination());
            planned.links().forEach(link -> link.settings().destinations().forEach(this::noteHost));
            rows.accept(planned);
        });
    }

    @Override
    public void close() {
        upload.close();
    }

    private static PlannedRow planOrRefuse(Row row, Function<Row, PlannedRow> planner) {
        try {
            return row.fault() == null ? planner.apply(row) : PlannedRow.refused(row, row.fault());
        } catch (Problem problem) {
            return PlannedRow.refused(row, Cells.excerpt(problem.detail(), 400));
        }
    }

    private void noteHost(@Nullable Destination destination) {
        if (destination != null && destination.host().filter(hosts::add).isPresent() && hosts.size() > MAX_HOSTS) {
            throw Problem.tooLarge("A file may lead to at most 30,000 different hosts. Divide it among several jobs.");
        }
    }
}
