@NullMarked
package waypost.bulk.step;

import org.jspecify.annotations.NullMarked;
