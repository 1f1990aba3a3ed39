/** The record of who changed what, and when. */
@NullMarked
package waypost.audit;

import org.jspecify.annotations.NullMarked;
