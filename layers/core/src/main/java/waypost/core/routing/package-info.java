/** How a link or a campaign chooses among destinations: rules, splits, UTM fields and the fallback. */
@NullMarked
package waypost.core.routing;

import org.jspecify.annotations.NullMarked;
