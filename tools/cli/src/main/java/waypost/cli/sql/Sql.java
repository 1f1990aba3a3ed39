package waypost.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CodingErrorAction;
import java.util.concurrent.Callable;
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
import waypost.cli.command.Session;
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
    }

    static final class Format {
        @Option(names = "--csv", description = "Print every row as CSV.")
        boolean csv;

        @Option(names = "--json", description = "Print every row as a line of JSON.")
        boolean json;
    }

    @ArgGroup(multiplicity = "1")
    private What what = new What();

    @ArgGroup
    private Format format = new Format();

    @Mixin
    private Engine engine = new Engine();

    @Spec
    private @Nullable CommandSpec command;

    @Override
    public Integer call() throws IOException {
        Session session = Session.of(requireNonNull(command));
        Printer printer = new Printer(session.terminal());
        if (what.list) {
            printer.catalog(Catalog.SHIPPED);
        } else {
            engine.run(
                    session.environment(),
                    text(session.terminal().in()),
                    format.csv ? printer::csv : format.json ? printer::json : printer::table);
        }
        return Exit.OK.code();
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
