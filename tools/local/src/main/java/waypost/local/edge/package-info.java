@NullMarked
package waypost.local.edge;

import org.jspecify.annotations.NullMarked;
