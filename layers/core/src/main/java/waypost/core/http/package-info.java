@NullMarked
package waypost.core.http;

import org.jspecify.annotations.NullMarked;
