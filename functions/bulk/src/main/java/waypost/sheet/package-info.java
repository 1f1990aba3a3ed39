/** Reads tables as people save them, a row at a time, and says what is wrong with a file or a row. */
@NullMarked
package waypost.sheet;

import org.jspecify.annotations.NullMarked;
