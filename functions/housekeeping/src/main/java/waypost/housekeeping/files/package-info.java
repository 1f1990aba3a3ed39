/** Deleting uploads and results. */
@NullMarked
package waypost.housekeeping.files;

import org.jspecify.annotations.NullMarked;
