@NullMarked
package waypost.management.api;

import org.jspecify.annotations.NullMarked;
