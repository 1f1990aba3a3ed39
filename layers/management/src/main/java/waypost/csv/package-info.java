/** The one way in which Waypost writes CSV. */
@NullMarked
package waypost.csv;

import org.jspecify.annotations.NullMarked;
