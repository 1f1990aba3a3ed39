@NullMarked
package waypost.bulk.upload;

import org.jspecify.annotations.NullMarked;
