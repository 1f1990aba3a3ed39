/** Registering and verifying branded domains. */
@NullMarked
package waypost.manage.domain;

import org.jspecify.annotations.NullMarked;
