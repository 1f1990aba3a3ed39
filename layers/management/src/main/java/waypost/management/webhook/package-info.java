/** Webhooks, events and deliveries. */
@NullMarked
package waypost.management.webhook;

import org.jspecify.annotations.NullMarked;
