/** A brand's own domain, as far as the redirect needs to know it. */
@NullMarked
package waypost.domain;

import org.jspecify.annotations.NullMarked;
