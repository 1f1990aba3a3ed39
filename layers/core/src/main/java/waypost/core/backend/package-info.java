/** What a home gives a function: storage, settings, a clock and metrics. */
@NullMarked
package waypost.core.backend;

import org.jspecify.annotations.NullMarked;
