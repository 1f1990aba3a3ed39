/** The home that keeps everything in one data folder. */
@NullMarked
package waypost.embedded;

import org.jspecify.annotations.NullMarked;
