/** The click log, and each brand's feed of it. */
@NullMarked
package waypost.clicks.log;

import org.jspecify.annotations.NullMarked;
