package waypost.bulk;

import java.util.List;
import java.util.function.Consumer;
import waypost.job.Job;
import waypost.job.Outcome;
import waypost.job.Plan;

/** What one kind of job does with its rows. */
interface Work {
    record Done(List<Outcome> outcomes, int created) {}

    /** Gives every row with its verdict, or throws a {@link Problem} if the input is wrong as a whole. */
    Plan.Layout read(Job job, Consumer<Planned> rows);

    /** Settles one chunk, with the same effect however often it runs. By default the rows stand as they were read. */
    default Done run(Chunk chunk) {
        return new Done(
                chunk.rows().stream().map(row -> row.outcome(null, row.error())).toList(), 0);
    }
}
