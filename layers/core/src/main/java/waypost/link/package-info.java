/** A link: its code, its owner's terms, its standing, and how it is stored. */
@NullMarked
package waypost.link;

import org.jspecify.annotations.NullMarked;
