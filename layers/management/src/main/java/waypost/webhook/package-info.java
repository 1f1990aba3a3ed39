/** Brands' webhooks: where they lead, how messages to them are signed, and the log of deliveries. */
@NullMarked
package waypost.webhook;

import org.jspecify.annotations.NullMarked;
