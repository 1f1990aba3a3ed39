/** The stop list: the operator's blocks on whole brands and hosts. */
@NullMarked
package waypost.stop;

import org.jspecify.annotations.NullMarked;
