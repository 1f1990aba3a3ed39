/** The routes that read, change and explain a brand's links. */
@NullMarked
package waypost.manage.links;

import org.jspecify.annotations.NullMarked;
