/** What the daily close records: days, reconciliations and the meter. */
@NullMarked
package waypost.clicks.warehouse;

import org.jspecify.annotations.NullMarked;
