/** Bringing branded domains into service. */
@NullMarked
package waypost.housekeeping.domains;

import org.jspecify.annotations.NullMarked;
