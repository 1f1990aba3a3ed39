/** The audit log, as its readers see it. */
@NullMarked
package waypost.manage.audit;

import org.jspecify.annotations.NullMarked;
