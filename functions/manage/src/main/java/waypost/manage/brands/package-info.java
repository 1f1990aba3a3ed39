/** The routes of brands and their keys. */
@NullMarked
package waypost.manage.brands;

import org.jspecify.annotations.NullMarked;
