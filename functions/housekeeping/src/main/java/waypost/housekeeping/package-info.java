/** The housekeeping function, which runs scheduled and queued tasks. */
@NullMarked
package waypost.housekeeping;

import org.jspecify.annotations.NullMarked;
