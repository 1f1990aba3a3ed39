@NullMarked
package waypost.core.backend;

import org.jspecify.annotations.NullMarked;
