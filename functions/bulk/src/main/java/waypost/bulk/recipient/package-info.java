@NullMarked
package waypost.bulk.recipient;

import org.jspecify.annotations.NullMarked;
