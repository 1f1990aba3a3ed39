/** A campaign: the template, expiry and standing that its links share. */
@NullMarked
package waypost.campaign;

import org.jspecify.annotations.NullMarked;
