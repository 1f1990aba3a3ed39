/** Repairs of what earlier releases stored. Each runs once, by itself. */
@NullMarked
package waypost.housekeeping.repair;

import org.jspecify.annotations.NullMarked;
