/** Resizes the Kinesis click stream. */
@NullMarked
package waypost.capacity;

import org.jspecify.annotations.NullMarked;
