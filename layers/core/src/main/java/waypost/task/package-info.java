/** Background work that one function asks of the housekeeping function. */
@NullMarked
package waypost.task;

import org.jspecify.annotations.NullMarked;
