/** The commands that report on clicks. */
@NullMarked
package waypost.cli.stats;

import org.jspecify.annotations.NullMarked;
