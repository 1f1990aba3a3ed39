/** The steps of every job (read, run a chunk, finish), and the repair of manifests. */
@NullMarked
package waypost.bulk.step;

import org.jspecify.annotations.NullMarked;
