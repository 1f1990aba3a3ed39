/** Calls the API, and repeats what is safe to repeat. */
@NullMarked
package waypost.cli.client;

import org.jspecify.annotations.NullMarked;
