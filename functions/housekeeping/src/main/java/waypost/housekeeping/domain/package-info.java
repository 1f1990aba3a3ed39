/** Verifies branded domains, and keeps their CloudFront tenants and certificates. */
@NullMarked
package waypost.housekeeping.domain;

import org.jspecify.annotations.NullMarked;
