/** The HTTP server that puts the edge, the API and the signed file addresses on one port. */
@NullMarked
package waypost.local.server;

import org.jspecify.annotations.NullMarked;
