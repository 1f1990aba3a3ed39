/** The routes of campaigns. */
@NullMarked
package waypost.manage.campaigns;

import org.jspecify.annotations.NullMarked;
