/** Who has registered a branded domain, who holds it, and how it is served. */
@NullMarked
package waypost.management.domain;

import org.jspecify.annotations.NullMarked;
