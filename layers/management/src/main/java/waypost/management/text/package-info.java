/** Decodes the files that people give, and writes CSV. */
@NullMarked
package waypost.management.text;

import org.jspecify.annotations.NullMarked;
