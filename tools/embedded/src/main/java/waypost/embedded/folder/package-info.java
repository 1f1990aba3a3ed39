/** The data folder's layout, and the objects and secrets that are plain files in it. */
@NullMarked
package waypost.embedded.folder;

import org.jspecify.annotations.NullMarked;
