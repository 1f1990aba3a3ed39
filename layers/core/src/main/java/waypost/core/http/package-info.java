/** Requests, replies, problems and URLs. */
@NullMarked
package waypost.core.http;

import org.jspecify.annotations.NullMarked;
