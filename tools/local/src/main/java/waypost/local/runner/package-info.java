/** What Lambda and API Gateway do: they turn requests, queues, the stream and schedules into calls of the real handlers. */
@NullMarked
package waypost.local.runner;

import org.jspecify.annotations.NullMarked;
