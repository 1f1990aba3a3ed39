/** What campaign files and imports share: opening the upload, and claiming codes. */
@NullMarked
package waypost.bulk.upload;

import org.jspecify.annotations.NullMarked;
