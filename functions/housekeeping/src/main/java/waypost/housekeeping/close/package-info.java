/** The daily close. */
@NullMarked
package waypost.housekeeping.close;

import org.jspecify.annotations.NullMarked;
