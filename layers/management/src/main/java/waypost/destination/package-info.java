/** The checks that users' text passes to become a destination. */
@NullMarked
package waypost.destination;

import org.jspecify.annotations.NullMarked;
