@NullMarked
package waypost.templates;

import org.jspecify.annotations.NullMarked;
