/** The local process's speed, beside nginx. */
@NullMarked
package waypost.bench.local;

import org.jspecify.annotations.NullMarked;
