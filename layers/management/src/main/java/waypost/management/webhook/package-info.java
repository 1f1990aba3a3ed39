@NullMarked
package waypost.management.webhook;

import org.jspecify.annotations.NullMarked;
