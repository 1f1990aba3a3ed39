/** The routes of the audit log. */
@NullMarked
package waypost.manage.audit;

import org.jspecify.annotations.NullMarked;
