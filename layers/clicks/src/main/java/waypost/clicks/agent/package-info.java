@NullMarked
package waypost.clicks.agent;

import org.jspecify.annotations.NullMarked;
