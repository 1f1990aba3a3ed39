@NullMarked
package waypost.core.stop;

import org.jspecify.annotations.NullMarked;
