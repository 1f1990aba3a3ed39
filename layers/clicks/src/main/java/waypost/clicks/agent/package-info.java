/** Classes user agents, and tells bots from people. */
@NullMarked
package waypost.clicks.agent;

import org.jspecify.annotations.NullMarked;
