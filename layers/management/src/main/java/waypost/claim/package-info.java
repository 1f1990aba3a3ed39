/** Which codes may be issued, and how a link takes one for ever. */
@NullMarked
package waypost.claim;

import org.jspecify.annotations.NullMarked;
