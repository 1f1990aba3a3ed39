@NullMarked
package waypost.housekeeping.domain;

import org.jspecify.annotations.NullMarked;
