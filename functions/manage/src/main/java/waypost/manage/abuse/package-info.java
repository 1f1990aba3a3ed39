/** The routes of blocks, abuse reports, reviews and screening. */
@NullMarked
package waypost.manage.abuse;

import org.jspecify.annotations.NullMarked;
