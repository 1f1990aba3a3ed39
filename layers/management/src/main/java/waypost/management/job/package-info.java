@NullMarked
package waypost.management.job;

import org.jspecify.annotations.NullMarked;
