/** Campaign files, imports and exports, as their owner steers them. */
@NullMarked
package waypost.manage.job;

import org.jspecify.annotations.NullMarked;
