/** The audit log. */
@NullMarked
package waypost.management.audit;

import org.jspecify.annotations.NullMarked;
