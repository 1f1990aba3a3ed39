/** Copies brands, campaigns and links to the warehouse. */
@NullMarked
package waypost.housekeeping.snapshot;

import org.jspecify.annotations.NullMarked;
