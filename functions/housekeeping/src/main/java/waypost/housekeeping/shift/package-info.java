/** Working through a backlog within one run of a schedule. */
@NullMarked
package waypost.housekeeping.shift;

import org.jspecify.annotations.NullMarked;
