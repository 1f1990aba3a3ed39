/** Generates the templates that are made from other files. */
@NullMarked
package waypost.templates;

import org.jspecify.annotations.NullMarked;
