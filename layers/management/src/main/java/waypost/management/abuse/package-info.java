/** Blocks, and finding the links that one covers. */
@NullMarked
package waypost.management.abuse;

import org.jspecify.annotations.NullMarked;
