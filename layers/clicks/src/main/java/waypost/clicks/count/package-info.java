/** Live and final count rows. */
@NullMarked
package waypost.clicks.count;

import org.jspecify.annotations.NullMarked;
