package waypost.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import waypost.cli.client.Exit;
import waypost.cli.client.Failure;
import waypost.cli.command.OutFile;
import waypost.cli.command.Output;
import waypost.cli.command.Session;
import waypost.cli.terminal.ResultStream;
import waypost.cli.terminal.Terminal;
import waypost.core.storage.Warehouse;
import waypost.embedded.duckdb.Catalog;
import waypost.management.text.TextDecoder;

/** Reads storage itself, since no HTTP route sees across brands. */
@Command(name = "sql", description = "Run SQL over all brands' clicks, links and campaigns.")
public final class Sql implements Callable<Integer> {
    private static final int MAX_QUERY_BYTES = 256 * 1024;

    static final class What {
        @Parameters(paramLabel = "QUERY", description = "The query, or - to read it from standard input.")
        @Nullable
        String query;

        @Option(names = "--named", paramLabel = "NAME", description = "Run one of the shipped queries.")
        @Nullable
        String named;

        @Option(names = "--list", description = "List the tables, with their columns, and the shipped queries.")
        boolean list;

        @Option(
                names = "--duckdb",
                paramLabel = "FILE",
                description = "Copy a data folder's views to a DuckDB database, for a BI tool.")
        @Nullable
        Path duckdb;
    }

    static final class Format {
        @Option(names = "--csv", description = "Print every row as CSV.")
        boolean csv;

        @Option(names = "--json", description = "Print every row as a line of JSON, with values as text.")
        boolean json;

        @Option(
                names = "--typed-json",
                description = "The same, with numbers, booleans, arrays, maps and RFC 3339 times.")
        boolean typedJson;

        @Option(names = "--parquet", paramLabel = "FILE", description = "Write every row to a Parquet file.")
        @Nullable
        Path parquet;

        boolean printsEveryRow() {
            return csv || json || typedJson;
        }
    }

    @ArgGroup(multiplicity = "1")
    private What what = new What();

    @ArgGroup
    private Format format = new Format();

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Write the CSV or JSON to a file, which is replaced only if the query succeeds.")
    private @Nullable Path out;

    @Mixin
    private TableOptions tables = new TableOptions();

    @Mixin
    private Engine engine = new Engine();

    @Spec
    private @Nullable CommandSpec command;

    @Override
    public Integer call() throws IOException {
        Session session = Session.of(requireNonNull(command));
        Terminal terminal = session.terminal();
        if (out != null && (!format.printsEveryRow() || what.list)) {
            throw Failure.invalid("--out goes with a query and --csv, --json or --typed-json.");
        }
        if (what.list) {
            new Printer(terminal).catalog(Catalog.SHIPPED);
        } else if (what.duckdb != null) {
            copyViews(session, what.duckdb);
        } else {
            query(session, text(terminal.in()));
        }
        return Exit.OK.code();
    }

    private void copyViews(Session session, Path path) throws IOException {
        if (format.printsEveryRow() || format.parquet != null || !tables.paths().isEmpty()) {
            throw Failure.invalid("--duckdb takes no other option than --data.");
        }
        OutFile file = binaryFile(path, session.terminal());
        engine.onFolder(session.terminal(), folder -> file.fill(folder::copyViews));
        session.terminal().note("Wrote " + file + ".");
    }

    private void query(Session session, String sql) throws IOException {
        Terminal terminal = session.terminal();
        OutFile file = format.parquet != null
                ? binaryFile(format.parquet, terminal)
                : out == null ? null : OutFile.named(out, new Output(terminal, false));
        if (file != null && tables.paths().stream().anyMatch(file::isSameAs)) {
            throw Failure.invalid(file + " is also read by --table. Write to another file.");
        }
        engine.run(session, source -> {
            tables.addTo(source, terminal);
            if (file == null) {
                print(source, sql, terminal);
            } else if (format.parquet == null) {
                file.fill(draft -> printTo(draft, source, sql, terminal));
            } else {
                Source.Typed result = source.typed(sql);
                file.fill(draft -> result.exports().parquet(result.sql(), draft));
            }
        });
    }

    private static OutFile binaryFile(Path path, Terminal terminal) {
        if (Files.isDirectory(path)) {
            throw Failure.invalid(path + " is a folder. Name a file.");
        }
        OutFile file = OutFile.named(path, new Output(terminal, false));
        if (file.isStandardOutput() && terminal.screen().isPresent()) {
            throw Failure.invalid("A terminal cannot show this format. Name a file.");
        }
        return file;
    }

    private void print(Source source, String sql, Terminal terminal) {
        Printer printer = new Printer(terminal);
        if (format.typedJson) {
            printer.typedJson(source.typed(sql));
            return;
        }
        Consumer<Warehouse.Rows> layout = format.csv ? printer::csv : format.json ? printer::json : printer::table;
        try (Warehouse.Rows rows = source.text(sql)) {
            layout.accept(rows);
        }
    }

    private void printTo(Path draft, Source source, String sql, Terminal terminal) {
        try (ResultStream stream = new ResultStream(Files.newOutputStream(draft))) {
            Terminal toFile =
                    new Terminal(terminal.in(), stream, terminal.err(), Optional.empty(), terminal.errScreen());
            print(source, sql, toFile);
            stream.flush();
            Optional<String> loss = toFile.lostOutput();
            if (loss.isPresent()) {
                throw new IOException(loss.get());
            }
        } catch (IOException e) {
            throw Failure.ofFile("write", requireNonNull(out), e);
        }
    }

    private String text(InputStream in) throws IOException {
        if (what.named != null) {
            return Catalog.SHIPPED
                    .query(what.named)
                    .orElseThrow(() -> Failure.invalid(
                            "There is no such named query.",
                            "Use one of " + String.join(", ", Catalog.SHIPPED.queries()) + "."))
                    .sql();
        }
        byte[] text = "-".equals(what.query)
                ? in.readNBytes(MAX_QUERY_BYTES + 1)
                : requireNonNull(what.query).getBytes(UTF_8);
        String sql = TextDecoder.unicode(new ByteArrayInputStream(text), CodingErrorAction.REPLACE)
                .readAllAsString()
                .strip();
        if (sql.isEmpty() || text.length > MAX_QUERY_BYTES) {
            throw Failure.invalid("Give a query of up to 256 KB.");
        }
        return sql;
    }
}
