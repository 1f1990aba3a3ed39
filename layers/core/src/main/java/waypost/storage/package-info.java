/** The narrow storage interfaces that AWS and the embedded home both implement. */
@NullMarked
package waypost.storage;

import org.jspecify.annotations.NullMarked;
