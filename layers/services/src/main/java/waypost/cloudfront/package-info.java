/** Branded domains' distribution tenants, through the CloudFront and ACM APIs. */
@NullMarked
package waypost.cloudfront;

import org.jspecify.annotations.NullMarked;
