/** A real {@code waypost serve} process, for tests and benchmarks that load it or kill it. */
@NullMarked
package waypost.kit.child;

import org.jspecify.annotations.NullMarked;
