@NullMarked
package waypost.core.domain;

import org.jspecify.annotations.NullMarked;
