@NullMarked
package waypost.manage.meta;

import org.jspecify.annotations.NullMarked;
