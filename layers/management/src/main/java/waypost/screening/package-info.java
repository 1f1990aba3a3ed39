/** Screening of destinations against the operator's feeds and Google Web Risk. */
@NullMarked
package waypost.screening;

import org.jspecify.annotations.NullMarked;
