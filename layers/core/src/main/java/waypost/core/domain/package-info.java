/** The shared domain and branded ones, as the redirect and CloudFront know them. */
@NullMarked
package waypost.core.domain;

import org.jspecify.annotations.NullMarked;
