/** Finds the links of a brand that match a filter. */
@NullMarked
package waypost.management.search;

import org.jspecify.annotations.NullMarked;
