/** What is kept of the warehouse's work: closed days, the meter, and the answers that reports wait for. */
@NullMarked
package waypost.clicks.warehouse;

import org.jspecify.annotations.NullMarked;
