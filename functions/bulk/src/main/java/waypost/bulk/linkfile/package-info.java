/** The columns of a file of links: how an export writes them, and how an import finds and reads them. */
@NullMarked
package waypost.bulk.linkfile;

import org.jspecify.annotations.NullMarked;
