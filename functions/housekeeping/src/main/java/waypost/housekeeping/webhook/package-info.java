/** Delivers messages to brands' webhooks. */
@NullMarked
package waypost.housekeeping.webhook;

import org.jspecify.annotations.NullMarked;
