/** The routes of webhooks. */
@NullMarked
package waypost.manage.webhooks;

import org.jspecify.annotations.NullMarked;
