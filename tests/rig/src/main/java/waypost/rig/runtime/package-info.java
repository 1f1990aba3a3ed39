@NullMarked
package waypost.rig.runtime;

import org.jspecify.annotations.NullMarked;
