/** Shares: reports that anyone with their address can read. */
@NullMarked
package waypost.manage.share;

import org.jspecify.annotations.NullMarked;
