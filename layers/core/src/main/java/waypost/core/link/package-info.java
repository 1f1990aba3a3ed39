@NullMarked
package waypost.core.link;

import org.jspecify.annotations.NullMarked;
