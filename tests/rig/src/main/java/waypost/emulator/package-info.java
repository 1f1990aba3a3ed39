/** Independent implementations of AWS's services on the loopback address, furnished from the template. */
@NullMarked
package waypost.emulator;

import org.jspecify.annotations.NullMarked;
