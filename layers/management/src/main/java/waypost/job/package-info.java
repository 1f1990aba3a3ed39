/** Campaign jobs, imports and exports: their records, their files and the manifests of the links that they made. */
@NullMarked
package waypost.job;

import org.jspecify.annotations.NullMarked;
