/** Count rows: the live ones that the rollup folds clicks into, and the final ones that replace them a day at a time. */
@NullMarked
package waypost.count;

import org.jspecify.annotations.NullMarked;
