package waypost.system.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import waypost.embedded.duckdb.Catalog;
import waypost.kit.SharedData;
import waypost.system.support.warehouse.Glue;
import waypost.templates.WarehouseTemplate;

class WarehouseTemplateTest {
    private static final Path ROOT = SharedData.projectRoot();

    @Test
    void theTemplateIsWhatTheCatalogGives() throws IOException {
        assertThat(WarehouseTemplate.FILE)
                .as("infra/warehouse.yaml is stale: run tools/templates/run")
                .hasContent(WarehouseTemplate.generate());
    }

    @Test
    void everyQueryFileIsShipped() throws IOException {
        try (Stream<Path> files = Files.list(ROOT.resolve("infra/athena/queries"))) {
            assertThat(files.map(file -> file.getFileName().toString().replace(".sql", "")))
                    .containsExactlyInAnyOrderElementsOf(
                            new Glue().namedQueries().keySet());
        }
    }

    @Test
    void theManualHasEveryTableColumnAndQuery() throws IOException {
        String manual = Files.readString(ROOT.resolve("docs/warehouse.md"));
        Catalog catalog = Catalog.SHIPPED;

        catalog.columns()
                .forEach(column -> assertThat(manual)
                        .contains("| `%s` | `%s` | %s |".formatted(column.name(), column.type(), column.about())));
        catalog.views().forEach(view -> assertThat(manual).contains(row(view.name(), view.about(), view.columns())));
        catalog.tables()
                .forEach(table -> assertThat(manual)
                        .contains(row(
                                table.name(),
                                table.about(),
                                table.columns() + " " + String.join(" ", table.partitions()))));
        catalog.queries()
                .forEach(name -> assertThat(manual)
                        .contains("| `%s` | %s |"
                                .formatted(
                                        name, catalog.query(name).orElseThrow().about())));
    }

    private static String row(String name, String about, String columns) {
        return "| `%s` | %s | `%s` |"
                .formatted(name, about, columns.strip().replace(":string", "").replace(" ", "`, `"));
    }
}
