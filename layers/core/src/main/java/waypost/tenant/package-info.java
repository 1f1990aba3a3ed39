/** CloudFront's distribution tenants, one of which serves each branded domain. */
@NullMarked
package waypost.tenant;

import org.jspecify.annotations.NullMarked;
