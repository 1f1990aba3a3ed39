/** Random names, and the digests and comparisons that go with secrets. */
@NullMarked
package waypost.token;

import org.jspecify.annotations.NullMarked;
