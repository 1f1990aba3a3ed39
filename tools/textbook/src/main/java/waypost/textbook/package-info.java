/** The reference that the redirect function's benchmarks compare with. It is not deployed. */
@NullMarked
package waypost.textbook;

import org.jspecify.annotations.NullMarked;
