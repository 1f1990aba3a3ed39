/** The operator's commands. */
@NullMarked
package waypost.cli.admin;

import org.jspecify.annotations.NullMarked;
