@NullMarked
package waypost.housekeeping.snapshot;

import org.jspecify.annotations.NullMarked;
