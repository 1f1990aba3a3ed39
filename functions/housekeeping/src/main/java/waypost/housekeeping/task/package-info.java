/** Runs tasks by their type, and within their time. */
@NullMarked
package waypost.housekeeping.task;

import org.jspecify.annotations.NullMarked;
