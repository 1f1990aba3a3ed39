/** CloudFront's logs: real-time lines, and standard files in the legacy and v2 formats. */
@NullMarked
package waypost.edgelog;

import org.jspecify.annotations.NullMarked;
