@NullMarked
package waypost.kit.child;

import org.jspecify.annotations.NullMarked;
