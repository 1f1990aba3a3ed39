/** Reads an uploaded CSV or xlsx file as a header and rows. */
@NullMarked
package waypost.bulk.sheet;

import org.jspecify.annotations.NullMarked;
