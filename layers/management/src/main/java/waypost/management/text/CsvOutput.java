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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes UTF-8 CSV in which no cell is a formula to a spreadsheet. Calls may throw {@link UncheckedIOException}. */
public final class CsvOutput implements AutoCloseable {
    public static final String CONTENT_TYPE = "text/csv; charset=utf-8";

    private final CsvWriter writer;
    private final Function<Object, String> spelling;

    public CsvOutput(OutputStream out) {
        this(out, cell -> Formulas.disarm(cell.toString()));
    }

    /** {@code spelling} must leave no text that a spreadsheet would run. See {@link Formulas}. */
    public CsvOutput(OutputStream out, Function<Object, String> spelling) {
        this.spelling = spelling;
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

    /** Writes nothing for null. */
    public void row(List<? extends @Nullable Object> cells) {
        String[] texts = new String[cells.size()];
        for (int i = 0; i < texts.length; i++) {
            Object cell = cells.get(i);
            texts[i] = cell == null ? "" : spelling.apply(cell);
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
