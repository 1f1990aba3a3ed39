/** JSON, for stored documents and for the API. */
@NullMarked
package waypost.json;

import org.jspecify.annotations.NullMarked;
