/** Edits of many links: those that a request selects, or the rows of an edited export. */
@NullMarked
package waypost.bulk.edit;

import org.jspecify.annotations.NullMarked;
