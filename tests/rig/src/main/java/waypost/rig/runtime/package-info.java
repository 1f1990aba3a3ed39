/** Runs a packaged function under AWS's own Java runtime client, against a loopback Runtime API. */
@NullMarked
package waypost.rig.runtime;

import org.jspecify.annotations.NullMarked;
