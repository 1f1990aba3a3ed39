@NullMarked
package waypost.clicks.log;

import org.jspecify.annotations.NullMarked;
