/** Stores and shows campaigns. */
@NullMarked
package waypost.management.campaign;

import org.jspecify.annotations.NullMarked;
