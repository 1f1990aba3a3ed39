@NullMarked
package waypost.management.abuse;

import org.jspecify.annotations.NullMarked;
