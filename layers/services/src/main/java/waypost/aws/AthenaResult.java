package waypost.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.StorageException;
import waypost.core.storage.Warehouse;

/** The file in which Athena leaves a result. */
final class AthenaResult implements Warehouse.Rows {
    private final List<String> columns;
    private final Stream<List<@Nullable String>> rows;
    private final Closeable file;

    private AthenaResult(List<String> columns, Stream<List<@Nullable String>> rows, Closeable file) {
        this.columns = columns;
        this.rows = rows;
        this.file = file;
    }

    /** The result of a SELECT. */
    static AthenaResult ofCsv(InputStream file) {
        Iterator<List<@Nullable String>> records = CsvReader.builder()
                .skipEmptyLines(false)
                .build(new Fields(), file, UTF_8)
                .iterator();
        List<String> header =
                records.hasNext() ? records.next().stream().map(String::valueOf).toList() : List.of();
        return new AthenaResult(
                header,
                Stream.generate(records::hasNext).takeWhile(more -> more).map(_ -> records.next()),
                file);
    }

    /** The result of a statement such as SHOW or DESCRIBE: plain lines, with no header. */
    static AthenaResult ofText(InputStream file) {
        BufferedReader text = new BufferedReader(new InputStreamReader(file, UTF_8));
        return new AthenaResult(
                List.of("result"), text.lines().map(Collections::<@Nullable String>singletonList), text);
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public Stream<List<@Nullable String>> stream() {
        return rows;
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw new StorageException("cannot close Athena's result", e);
        }
    }

    /** Athena quotes every value, so a field without quotes is a null. */
    private static final class Fields extends AbstractBaseCsvCallbackHandler<List<@Nullable String>> {
        private List<@Nullable String> values = new ArrayList<>();

        @Override
        protected void handleField(int index, char[] text, int offset, int length, boolean quoted) {
            values.add(quoted || length > 0 ? new String(text, offset, length) : null);
        }

        @Override
        protected List<@Nullable String> buildRecord() {
            List<@Nullable String> row = values.isEmpty() ? Collections.singletonList(null) : values;
            values = new ArrayList<>();
            return row;
        }
    }
}
