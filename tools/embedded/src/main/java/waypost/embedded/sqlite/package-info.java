@NullMarked
package waypost.embedded.sqlite;

import org.jspecify.annotations.NullMarked;
