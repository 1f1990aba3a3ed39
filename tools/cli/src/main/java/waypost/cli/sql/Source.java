package waypost.cli.sql;

import java.util.List;
import waypost.core.storage.Warehouse;
import waypost.embedded.duckdb.DuckExports;

/** Where an analyst's query runs. */
public interface Source {
    /** A query that gives the result, with its types, on this machine's DuckDB. */
    record Typed(DuckExports exports, String sql) {}

    /** Adds a table of text for the queries that follow. */
    void addTable(String name, List<String> columns, DuckExports.TextRows rows);

    Warehouse.Rows text(String sql);

    Typed typed(String sql);
}
