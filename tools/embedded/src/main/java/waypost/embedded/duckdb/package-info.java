@NullMarked
package waypost.embedded.duckdb;

import org.jspecify.annotations.NullMarked;
