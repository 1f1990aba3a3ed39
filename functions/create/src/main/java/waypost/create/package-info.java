/** The create function, which makes single links and batches. */
@NullMarked
package waypost.create;

import org.jspecify.annotations.NullMarked;
