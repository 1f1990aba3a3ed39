@NullMarked
package waypost.embedded.folder;

import org.jspecify.annotations.NullMarked;
