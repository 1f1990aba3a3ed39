/** What the 30-second stop costs, and how long it takes on the real clock. */
@NullMarked
package waypost.bench.stops;

import org.jspecify.annotations.NullMarked;
