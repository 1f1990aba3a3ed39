/** Blocks, abuse reports, appeals and reviews. */
@NullMarked
package waypost.manage.abuse;

import org.jspecify.annotations.NullMarked;
