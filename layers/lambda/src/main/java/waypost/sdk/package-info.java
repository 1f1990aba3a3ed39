/** Builds the AWS SDK's clients alike, and turns their failures into the storage interfaces' own. */
@NullMarked
package waypost.sdk;

import org.jspecify.annotations.NullMarked;
