/** HTTP requests, replies and refusals, free of any server or event format. */
@NullMarked
package waypost.http;

import org.jspecify.annotations.NullMarked;
