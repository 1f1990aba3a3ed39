/** The warehouse queries that reports wait for. */
@NullMarked
package waypost.housekeeping.report;

import org.jspecify.annotations.NullMarked;
