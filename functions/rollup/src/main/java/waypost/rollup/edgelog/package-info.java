@NullMarked
package waypost.rollup.edgelog;

import org.jspecify.annotations.NullMarked;
