package waypost.cli.sql;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import waypost.bulk.sheet.Row;
import waypost.bulk.sheet.Sheet;
import waypost.bulk.sheet.Upload;
import waypost.cli.client.Exit;
import waypost.cli.client.Failure;
import waypost.cli.command.InFile;
import waypost.cli.terminal.Terminal;
import waypost.cli.terminal.Text;
import waypost.core.http.Problem;
import waypost.management.job.Finding;

/** A file for a query to join, read as a job's file is. One doubtful row stops it, since a sum would hide the loss. */
record TableFile(String name, Path path, @Nullable Charset encoding) {
    void addTo(Source source, Terminal terminal) {
        try (InFile file = InFile.open(path, terminal);
                Upload upload = new Upload(
                        () -> open(file.path()), Files.size(file.path()), new Upload.Hints(encoding, null))) {
            Sheet sheet = upload.read(_ -> false);
            List<String> columns = SqlNames.of(sheet.columns());
            AtomicLong count = new AtomicLong();
            source.addTable(
                    name,
                    columns,
                    action -> sheet.forEach(row -> {
                        action.accept(cells(row));
                        count.incrementAndGet();
                    }));
            terminal.note("%s(%s): %s of %s."
                    .formatted(name, String.join(", ", columns), Text.count(count.get(), "row"), sheet.description()));
            sheet.findings().forEach((finding, rows) -> warn(terminal, finding, Text.count(rows, "row")));
        } catch (IOException e) {
            throw Failure.ofFile("read", path, e);
        } catch (Problem refusal) {
            throw new Failure(Exit.INVALID, refusal.code(), path + ": " + worded(refusal));
        }
    }

    private List<@Nullable String> cells(Row row) {
        if (row.fault() != null) {
            throw new Failure(
                    Exit.INVALID,
                    "bad_row",
                    "%s, row %d: %s.".formatted(path, row.number(), row.fault()),
                    "Mend or delete that row.");
        }
        return row.cells().stream()
                .<@Nullable String>map(cell -> cell.isEmpty() ? null : cell)
                .toList();
    }

    /** The line that describes the table already shows its header's row and its unnamed columns. */
    private void warn(Terminal terminal, Finding finding, String rows) {
        switch (finding) {
            case ABOVE_HEADER -> terminal.warn(path + ": left out " + rows + " above the header.");
            case NOTE_IGNORED -> terminal.warn(path + ": left out values to the right of the columns in " + rows + ".");
            case HIDDEN_ROW -> terminal.warn(path + ": read " + rows + " that the workbook hides.");
            default -> {}
        }
    }

    /** The reader words its limits for jobs. */
    private static String worded(Problem refusal) {
        return refusal.status() == 413
                ? "A table holds at most 10 million rows and 4 GB, or 256 MB as xlsx or zip."
                : refusal.detail();
    }

    private InputStream open(Path file) {
        try {
            return Files.newInputStream(file);
        } catch (IOException e) {
            throw Failure.ofFile("read", path, e);
        }
    }
}
