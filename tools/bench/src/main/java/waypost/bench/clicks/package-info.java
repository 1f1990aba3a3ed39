/** Benchmarks of the rollup and of reports. */
@NullMarked
package waypost.bench.clicks;

import org.jspecify.annotations.NullMarked;
