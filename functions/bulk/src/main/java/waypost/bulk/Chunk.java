package waypost.bulk;

import java.util.List;
import waypost.job.Job;

/** {@code again} says that an earlier run may have made some of the rows' links. */
record Chunk(Job job, int number, List<Planned> rows, boolean again) {}
