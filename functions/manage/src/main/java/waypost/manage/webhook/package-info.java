/** Webhooks and their delivery logs. */
@NullMarked
package waypost.manage.webhook;

import org.jspecify.annotations.NullMarked;
