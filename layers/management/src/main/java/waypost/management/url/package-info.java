/** Parses URLs, and decides by policy and screening which may be destinations. */
@NullMarked
package waypost.management.url;

import org.jspecify.annotations.NullMarked;
