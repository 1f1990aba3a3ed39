/** Usage, the click feed and the daily close. */
@NullMarked
package waypost.manage.warehouse;

import org.jspecify.annotations.NullMarked;
