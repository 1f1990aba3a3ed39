package waypost.cli.sql;

import java.nio.file.Path;
import java.util.List;
import waypost.core.storage.Warehouse;
import waypost.embedded.duckdb.Catalog;
import waypost.embedded.duckdb.DuckExports;
import waypost.embedded.duckdb.DuckWarehouse;

/** DuckDB over a data folder. */
final class FolderSource implements Source {
    private final DuckWarehouse warehouse;
    private final DuckExports exports;

    FolderSource(DuckWarehouse warehouse) {
        this.warehouse = warehouse;
        this.exports = new DuckExports(warehouse);
    }

    @Override
    public void addTable(String name, List<String> columns, DuckExports.TextRows rows) {
        exports.addTable(name, columns, rows);
    }

    @Override
    public Warehouse.Rows text(String sql) {
        return warehouse.query(sql, List.of());
    }

    @Override
    public Typed typed(String sql) {
        return new Typed(exports, new QueryText(sql).bare());
    }

    void copyViews(Path file) {
        exports.database(
                Catalog.SHIPPED.viewsForAnalysts().stream()
                        .map(Catalog.View::name)
                        .toList(),
                file);
    }
}
