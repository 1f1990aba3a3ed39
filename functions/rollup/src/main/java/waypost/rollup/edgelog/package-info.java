/** Reads the lines of CloudFront's two logs. */
@NullMarked
package waypost.rollup.edgelog;

import org.jspecify.annotations.NullMarked;
