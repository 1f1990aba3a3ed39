@NullMarked
package waypost.management.url;

import org.jspecify.annotations.NullMarked;
