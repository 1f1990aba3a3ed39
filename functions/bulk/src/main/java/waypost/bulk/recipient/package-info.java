/** Personal links for the rows of a campaign's file. */
@NullMarked
package waypost.bulk.recipient;

import org.jspecify.annotations.NullMarked;
