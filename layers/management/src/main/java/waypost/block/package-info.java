/** Blocks on links, campaigns, brands and hosts, which an owner cannot lift. */
@NullMarked
package waypost.block;

import org.jspecify.annotations.NullMarked;
