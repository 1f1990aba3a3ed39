@NullMarked
package waypost.clicks.warehouse;

import org.jspecify.annotations.NullMarked;
