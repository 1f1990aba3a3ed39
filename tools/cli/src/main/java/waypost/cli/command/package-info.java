/** What the API's commands share: their session, their output and their common options. */
@NullMarked
package waypost.cli.command;

import org.jspecify.annotations.NullMarked;
