/** What CloudFront does for a tap: its functions, its cache and its logs. */
@NullMarked
package waypost.local.edge;

import org.jspecify.annotations.NullMarked;
