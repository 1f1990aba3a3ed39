/** The routes of branded domains. */
@NullMarked
package waypost.manage.domains;

import org.jspecify.annotations.NullMarked;
