/** Exports of links, of clicks, and of who tapped. */
@NullMarked
package waypost.bulk.export;

import org.jspecify.annotations.NullMarked;
