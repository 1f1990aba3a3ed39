/** Fills in the SQL of the close and of reports. */
@NullMarked
package waypost.housekeeping.sql;

import org.jspecify.annotations.NullMarked;
