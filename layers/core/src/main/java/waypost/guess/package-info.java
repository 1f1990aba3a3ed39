/** The devices and addresses that are refused for a short while because they guess codes or passwords. */
@NullMarked
package waypost.guess;

import org.jspecify.annotations.NullMarked;
