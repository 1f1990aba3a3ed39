/** Brands and their audit logs. */
@NullMarked
package waypost.manage.brand;

import org.jspecify.annotations.NullMarked;
