/** The tables, the queues and the click stream, on SQLite. */
@NullMarked
package waypost.embedded.sqlite;

import org.jspecify.annotations.NullMarked;
