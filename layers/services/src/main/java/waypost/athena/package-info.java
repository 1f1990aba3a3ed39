/** The warehouse on Athena, whose tables are in {@code infra/warehouse.yaml}. */
@NullMarked
package waypost.athena;

import org.jspecify.annotations.NullMarked;
