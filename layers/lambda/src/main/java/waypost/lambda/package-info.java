/** What every function needs from Lambda: HTTP events, and Powertools' logs and metrics. */
@NullMarked
package waypost.lambda;

import org.jspecify.annotations.NullMarked;
