/** Turns CloudFront's logs into the click log, live counts, closed click caps and limits on guessers. */
@NullMarked
package waypost.rollup;

import org.jspecify.annotations.NullMarked;
