/** Turns the bytes of a file into text. */
@NullMarked
package waypost.management.text;

import org.jspecify.annotations.NullMarked;
