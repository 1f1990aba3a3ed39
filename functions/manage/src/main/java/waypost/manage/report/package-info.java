/** Reports on clicks. */
@NullMarked
package waypost.manage.report;

import org.jspecify.annotations.NullMarked;
