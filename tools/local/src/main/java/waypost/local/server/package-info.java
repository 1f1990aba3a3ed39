@NullMarked
package waypost.local.server;

import org.jspecify.annotations.NullMarked;
