/** Reports over count rows, for any range and time zone. */
@NullMarked
package waypost.report;

import org.jspecify.annotations.NullMarked;
