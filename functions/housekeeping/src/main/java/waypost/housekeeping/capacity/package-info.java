/** Sizing the click stream. */
@NullMarked
package waypost.housekeeping.capacity;

import org.jspecify.annotations.NullMarked;
