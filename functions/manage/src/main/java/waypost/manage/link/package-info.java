@NullMarked
package waypost.manage.link;

import org.jspecify.annotations.NullMarked;
