@NullMarked
package waypost.housekeeping.webhook;

import org.jspecify.annotations.NullMarked;
