/** API keys, roles and callers. */
@NullMarked
package waypost.management.access;

import org.jspecify.annotations.NullMarked;
