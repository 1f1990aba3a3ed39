package waypost.bulk.step;

import java.util.List;
import java.util.function.Consumer;
import waypost.core.http.Problem;
import waypost.management.job.Job;
import waypost.management.job.JobPlan;
import waypost.management.job.RowResult;

/** What one kind of job does with its rows. */
public interface RowProcessor {
    record Done(List<RowResult> results, int created) {}

    /** Gives every row with its error, if it has one, or throws a {@link Problem} if the input is wrong as a whole. */
    JobPlan.Layout read(Job job, Consumer<PlannedRow> rows);

    /** Settles one chunk, with the same effect however often it runs. By default the rows stand as they were read. */
    default Done run(Chunk chunk) {
        return new Done(
                chunk.rows().stream().map(row -> row.result(null, row.error())).toList(), 0);
    }
}
