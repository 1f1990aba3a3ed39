/** A campaign and its template. */
@NullMarked
package waypost.core.campaign;

import org.jspecify.annotations.NullMarked;
