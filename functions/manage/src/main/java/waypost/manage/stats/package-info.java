/** The routes of click statistics. */
@NullMarked
package waypost.manage.stats;

import org.jspecify.annotations.NullMarked;
