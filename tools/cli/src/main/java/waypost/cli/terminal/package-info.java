/** Tables, charts and progress bars, in which users' text stays text. */
@NullMarked
package waypost.cli.terminal;

import org.jspecify.annotations.NullMarked;
