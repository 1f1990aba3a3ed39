/** The redirect function. It reads and never writes. */
@NullMarked
package waypost.redirect;

import org.jspecify.annotations.NullMarked;
