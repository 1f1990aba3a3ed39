/** The API's frame: operations, the router, authorization, bodies and problems. */
@NullMarked
package waypost.management.api;

import org.jspecify.annotations.NullMarked;
