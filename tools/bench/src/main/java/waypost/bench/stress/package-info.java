/** What happens under sudden load, long load, crashes, a full disk and bad requests. */
@NullMarked
package waypost.bench.stress;

import org.jspecify.annotations.NullMarked;
