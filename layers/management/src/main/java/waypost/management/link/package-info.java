/** Checks, stores and shows links. */
@NullMarked
package waypost.management.link;

import org.jspecify.annotations.NullMarked;
