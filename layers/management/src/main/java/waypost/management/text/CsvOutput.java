package waypost.management.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes UTF-8 CSV in which no cell is a formula to a spreadsheet. Calls may throw {@link UncheckedIOException}. */
public final class CsvOutput implements AutoCloseable {
    public static final String CONTENT_TYPE = "text/csv; charset=utf-8";

    private final CsvWriter writer;

    public CsvOutput(OutputStream out) {
        writer = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(new OutputStreamWriter(out, UTF_8));
    }

    /** A small table, whole. */
    public static byte[] bytes(List<? extends List<? extends @Nullable Object>> rows) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (CsvOutput csv = new CsvOutput(out)) {
            rows.forEach(csv::row);
        }
        return out.toByteArray();
    }

    /** Writes each cell's {@code toString()}, and nothing for null. */
    public void row(List<? extends @Nullable Object> cells) {
        String[] texts = new String[cells.size()];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = Formulas.disarm(Objects.toString(cells.get(i), ""));
        }
        writer.writeRecord(texts);
    }

    /** Flushes. The stream stays open, since it belongs to the caller. */
    @Override
    public void close() {
        try {
            writer.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
