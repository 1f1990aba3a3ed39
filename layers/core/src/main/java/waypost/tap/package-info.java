/** What happens when a link is tapped. The redirect acts on it, and management shows and explains it. */
@NullMarked
package waypost.tap;

import org.jspecify.annotations.NullMarked;
