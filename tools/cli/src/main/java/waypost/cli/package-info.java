/** The {@code waypost} command. */
@NullMarked
package waypost.cli;

import org.jspecify.annotations.NullMarked;
