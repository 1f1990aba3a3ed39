/** Making, editing and stopping campaigns. */
@NullMarked
package waypost.manage.campaign;

import org.jspecify.annotations.NullMarked;
