/** The three steps of every job: read, run a chunk, and finish. */
@NullMarked
package waypost.bulk.step;

import org.jspecify.annotations.NullMarked;
