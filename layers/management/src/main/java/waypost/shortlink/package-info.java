/** Links and campaigns as the API offers them: requests, checks, views and changes. */
@NullMarked
package waypost.shortlink;

import org.jspecify.annotations.NullMarked;
