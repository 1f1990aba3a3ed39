@NullMarked
package waypost.local.runner;

import org.jspecify.annotations.NullMarked;
