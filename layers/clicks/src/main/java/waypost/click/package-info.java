/** The click log: every redirect that a link gave, to a person or a bot, with no address. */
@NullMarked
package waypost.click;

import org.jspecify.annotations.NullMarked;
