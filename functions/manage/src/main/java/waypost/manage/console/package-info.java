/** Serves the web console's files. */
@NullMarked
package waypost.manage.console;

import org.jspecify.annotations.NullMarked;
