@NullMarked
package waypost.rig.template;

import org.jspecify.annotations.NullMarked;
