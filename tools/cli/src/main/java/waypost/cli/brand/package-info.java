/** The commands for a brand's own settings: keys, domains and webhooks. */
@NullMarked
package waypost.cli.brand;

import org.jspecify.annotations.NullMarked;
