/** Delivering webhooks. */
@NullMarked
package waypost.housekeeping.webhooks;

import org.jspecify.annotations.NullMarked;
