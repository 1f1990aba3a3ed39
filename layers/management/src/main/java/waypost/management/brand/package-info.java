/** Brands, their rates and their quotas. */
@NullMarked
package waypost.management.brand;

import org.jspecify.annotations.NullMarked;
