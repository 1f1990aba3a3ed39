@NullMarked
package waypost.core.storage;

import org.jspecify.annotations.NullMarked;
