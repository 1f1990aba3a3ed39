/** What stops a tap: restrictions, the stop list and limited devices. */
@NullMarked
package waypost.core.stop;

import org.jspecify.annotations.NullMarked;
