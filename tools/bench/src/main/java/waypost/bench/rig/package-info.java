/** What benchmarks of the local process share: a server with links, a load generator and the reference server. */
@NullMarked
package waypost.bench.rig;

import org.jspecify.annotations.NullMarked;
