/** What the rest of Waypost takes from the click log: the warehouse's queries, the click feed, closed days and the meter. */
@NullMarked
package waypost.warehouse;

import org.jspecify.annotations.NullMarked;
