/** Reading, editing, searching and explaining links. */
@NullMarked
package waypost.manage.link;

import org.jspecify.annotations.NullMarked;
