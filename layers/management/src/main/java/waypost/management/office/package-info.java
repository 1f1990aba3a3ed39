@NullMarked
package waypost.management.office;

import org.jspecify.annotations.NullMarked;
