/** Copies of brands, campaigns and links, for the warehouse. */
@NullMarked
package waypost.housekeeping.snapshots;

import org.jspecify.annotations.NullMarked;
