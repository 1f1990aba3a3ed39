/** The whole system in one process. */
@NullMarked
package waypost.local;

import org.jspecify.annotations.NullMarked;
