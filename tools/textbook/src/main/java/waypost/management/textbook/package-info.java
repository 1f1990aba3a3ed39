@NullMarked
package waypost.management.textbook;

import org.jspecify.annotations.NullMarked;
