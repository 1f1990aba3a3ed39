/** The job of a reminder, which gives new links to those who have not tapped. */
@NullMarked
package waypost.bulk.reminder;

import org.jspecify.annotations.NullMarked;
