/** Jobs, their files and their manifests. */
@NullMarked
package waypost.management.job;

import org.jspecify.annotations.NullMarked;
