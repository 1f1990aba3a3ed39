/** SQL over the warehouse, for analysts: DuckDB on a data folder, or Athena. */
@NullMarked
package waypost.cli.sql;

import org.jspecify.annotations.NullMarked;
