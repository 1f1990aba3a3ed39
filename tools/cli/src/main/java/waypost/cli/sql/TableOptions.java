package waypost.cli.sql;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import waypost.cli.client.Failure;
import waypost.cli.terminal.Terminal;
import waypost.embedded.duckdb.Catalog;

/** The options that bring the user's own files into a query. */
final class TableOptions {
    private static final int MAX_TABLES = 20;

    @Option(
            names = "--table",
            paramLabel = "NAME=FILE",
            description = "Let the query read a CSV or xlsx file as a table of text. Can be repeated.")
    private List<String> given = new ArrayList<>();

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The encoding of those files, if it is not Unicode or Windows-1252.")
    private @Nullable String encoding;

    List<Path> paths() {
        return files().stream().map(TableFile::path).toList();
    }

    void addTo(Source source, Terminal terminal) {
        files().forEach(file -> file.addTo(source, terminal));
    }

    private List<TableFile> files() {
        if (given.size() > MAX_TABLES) {
            throw Failure.invalid("Give at most " + MAX_TABLES + " tables.");
        }
        Set<String> names = new HashSet<>();
        List<TableFile> files = new ArrayList<>();
        for (String option : given) {
            String[] parts = option.split("=", 2);
            String name = parts[0].toLowerCase(Locale.ROOT);
            if (parts.length < 2 || parts[1].isEmpty() || !name.matches("[a-z][a-z0-9_]{0,63}")) {
                throw Failure.invalid(
                        "--table takes NAME=FILE, such as customers=customers.csv.",
                        "A name is a letter and up to 63 more letters, digits or '_'.");
            } else if (isTaken(name)) {
                throw Failure.invalid("SQL or the warehouse uses the name %s. Try my_%<s.".formatted(name));
            } else if (!names.add(name)) {
                throw Failure.invalid("Two tables are named " + name + ".");
            }
            files.add(new TableFile(name, Path.of(parts[1]), charset()));
        }
        return files;
    }

    private static boolean isTaken(String name) {
        return SqlNames.isReserved(name)
                || name.equals(AthenaSource.ROWS_TABLE)
                || Stream.concat(
                                Catalog.SHIPPED.tables().stream().map(Catalog.Table::name),
                                Catalog.SHIPPED.views().stream().map(Catalog.View::name))
                        .anyMatch(name::equals);
    }

    private @Nullable Charset charset() {
        try {
            return encoding == null ? null : Charset.forName(encoding);
        } catch (IllegalArgumentException unknown) {
            throw Failure.invalid("There is no encoding '" + encoding + "'. Give one such as windows-1251.");
        }
    }
}
