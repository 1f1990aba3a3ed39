/** Independent implementations of AWS's services on the loopback address, furnished from the template. */
@NullMarked
package waypost.rig.emulator;

import org.jspecify.annotations.NullMarked;
