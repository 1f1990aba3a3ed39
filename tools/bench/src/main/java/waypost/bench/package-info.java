/** Benchmarks, each beside a reference in the same run, and the command that prints their table. */
@NullMarked
package waypost.bench;

import org.jspecify.annotations.NullMarked;
