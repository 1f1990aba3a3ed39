/** The manage function: every route but the creation of links, and the console. */
@NullMarked
package waypost.manage;

import org.jspecify.annotations.NullMarked;
