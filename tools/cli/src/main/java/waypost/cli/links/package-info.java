/** The commands for single links. */
@NullMarked
package waypost.cli.links;

import org.jspecify.annotations.NullMarked;
