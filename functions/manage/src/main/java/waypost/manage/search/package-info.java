/** Lists, searches and ranks links, and lists their tags and folders. */
@NullMarked
package waypost.manage.search;

import org.jspecify.annotations.NullMarked;
