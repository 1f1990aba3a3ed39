@NullMarked
package waypost.management.brand;

import org.jspecify.annotations.NullMarked;
