@NullMarked
package waypost.bulk.export;

import org.jspecify.annotations.NullMarked;
