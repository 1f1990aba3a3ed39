/** Campaign files, imports and exports. */
@NullMarked
package waypost.manage.job;

import org.jspecify.annotations.NullMarked;
