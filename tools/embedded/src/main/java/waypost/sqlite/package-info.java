/** The tables, the queues and the click stream, on SQLite. */
@NullMarked
package waypost.sqlite;

import org.jspecify.annotations.NullMarked;
