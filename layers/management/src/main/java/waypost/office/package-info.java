/** The objects that the back-office functions share, wired by hand. */
@NullMarked
package waypost.office;

import org.jspecify.annotations.NullMarked;
