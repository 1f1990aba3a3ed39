@NullMarked
package waypost.bulk.sheet;

import org.jspecify.annotations.NullMarked;
