package waypost.bulk;

import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import waypost.brand.Brand;
import waypost.destination.Destinations;
import waypost.http.Problem;
import waypost.job.Job;
import waypost.job.JobFiles;
import waypost.job.Order;
import waypost.link.Destination;
import waypost.office.Office;
import waypost.sheet.Cells;
import waypost.sheet.Row;
import waypost.sheet.Sheet;
import waypost.sheet.Upload;

/** What campaign files and imports share while one is read: the upload, and the checks of its destinations. */
final class Intake implements AutoCloseable {
    /** Each new host costs a read of the table, and the whole file must be read within Lambda's 15 minutes. */
    private static final int MAX_HOSTS = 30_000;

    final Brand brand;
    final Destinations destinations;
    private final Upload upload;
    private final Set<String> hosts = new HashSet<>();

    Intake(Office office, Job job) {
        Order.FromFile order = (Order.FromFile) job.order();
        JobFiles files = new JobFiles(office.home().objects());
        brand = office.brands().require(job.brandId());
        destinations = office.destinations().forLongRun();
        Upload.Hints hints =
                new Upload.Hints(order.encoding() == null ? null : Charset.forName(order.encoding()), order.sheet());
        upload = new Upload(() -> files.openUpload(job), files.uploadSize(job).orElse(0L), hints);
    }

    Sheet sheet(Predicate<List<String>> isHeader) {
        return upload.read(isHeader);
    }

    /** Judges each sound row. A {@link Problem} from the judge becomes that row's error. */
    void judge(Sheet sheet, Function<Row, Planned> judge, Consumer<Planned> judged) {
        sheet.forEach(row -> {
            Planned planned = verdict(row, judge);
            noteHost(planned.destination());
            planned.links().forEach(link -> link.terms().destinations().forEach(this::noteHost));
            judged.accept(planned);
        });
    }

    @Override
    public void close() {
        upload.close();
    }

    private static Planned verdict(Row row, Function<Row, Planned> judge) {
        try {
            return row.fault() == null ? judge.apply(row) : Planned.refused(row, row.fault());
        } catch (Problem problem) {
            return Planned.refused(row, Cells.excerpt(problem.detail(), 400));
        }
    }

    private void noteHost(@Nullable Destination destination) {
        if (destination != null && destination.host().filter(hosts::add).isPresent() && hosts.size() > MAX_HOSTS) {
            throw Problem.tooLarge("A file may lead to at most 30,000 different hosts. Divide it among several jobs.");
        }
    }
}
