/** API keys. */
@NullMarked
package waypost.manage.access;

import org.jspecify.annotations.NullMarked;
