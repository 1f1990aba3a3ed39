/** Fakes and helpers that the tests of every module share. */
@NullMarked
package waypost.kit;

import org.jspecify.annotations.NullMarked;
