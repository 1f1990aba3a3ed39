@NullMarked
package waypost.core.json;

import org.jspecify.annotations.NullMarked;
