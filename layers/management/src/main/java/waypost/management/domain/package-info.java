@NullMarked
package waypost.management.domain;

import org.jspecify.annotations.NullMarked;
