/** Keeping the screening feeds fresh, and stopping the links that they come to list. */
@NullMarked
package waypost.housekeeping.screening;

import org.jspecify.annotations.NullMarked;
