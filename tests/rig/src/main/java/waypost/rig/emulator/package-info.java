@NullMarked
package waypost.rig.emulator;

import org.jspecify.annotations.NullMarked;
