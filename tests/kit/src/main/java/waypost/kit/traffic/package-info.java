@NullMarked
package waypost.kit.traffic;

import org.jspecify.annotations.NullMarked;
