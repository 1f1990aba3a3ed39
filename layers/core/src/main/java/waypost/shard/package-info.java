/** The size of the click stream. */
@NullMarked
package waypost.shard;

import org.jspecify.annotations.NullMarked;
