/** The warehouse on DuckDB, over the files of a data folder. */
@NullMarked
package waypost.embedded.duckdb;

import org.jspecify.annotations.NullMarked;
