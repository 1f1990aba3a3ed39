/** A link, its routing, and what a tap on it resolves to. */
@NullMarked
package waypost.core.link;

import org.jspecify.annotations.NullMarked;
