/** The commands that work on a data folder: serve, backup and restore. */
@NullMarked
package waypost.cli.serve;

import org.jspecify.annotations.NullMarked;
