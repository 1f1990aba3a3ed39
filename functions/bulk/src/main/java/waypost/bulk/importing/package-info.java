/** Imports of other shorteners' exports, and of Waypost's own. */
@NullMarked
package waypost.bulk.importing;

import org.jspecify.annotations.NullMarked;
