@NullMarked
package waypost.management.access;

import org.jspecify.annotations.NullMarked;
