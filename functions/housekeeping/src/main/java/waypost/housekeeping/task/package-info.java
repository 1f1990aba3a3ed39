@NullMarked
package waypost.housekeeping.task;

import org.jspecify.annotations.NullMarked;
