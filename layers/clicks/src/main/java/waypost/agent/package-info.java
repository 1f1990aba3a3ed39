/** What a user agent says: whether a person or a program sent it, and from which device and browser. */
@NullMarked
package waypost.agent;

import org.jspecify.annotations.NullMarked;
