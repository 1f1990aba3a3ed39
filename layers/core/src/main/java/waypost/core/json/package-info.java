/** Reads and writes Waypost's JSON. */
@NullMarked
package waypost.core.json;

import org.jspecify.annotations.NullMarked;
