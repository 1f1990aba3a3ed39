package waypost.bulk.step;

import java.util.List;
import waypost.management.job.Job;

/** {@code again} says that an earlier run may have made some of the rows' links. */
public record Chunk(Job job, int number, List<PlannedRow> rows, boolean again) {}
