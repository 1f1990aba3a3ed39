/** What Waypost costs on AWS, from the requests that its real functions make of counted storage. */
@NullMarked
package waypost.bench.cost;

import org.jspecify.annotations.NullMarked;
