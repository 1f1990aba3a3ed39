@NullMarked
package waypost.bulk.importing;

import org.jspecify.annotations.NullMarked;
