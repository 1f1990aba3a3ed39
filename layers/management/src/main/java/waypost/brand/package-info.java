/** Brands, their keys, and their limits. */
@NullMarked
package waypost.brand;

import org.jspecify.annotations.NullMarked;
