/** What a function is given by the place where it runs: storage, settings, a clock and metrics. */
@NullMarked
package waypost.home;

import org.jspecify.annotations.NullMarked;
