package waypost.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import waypost.json.Json;
import waypost.storage.Bucket;
import waypost.storage.ObjectStore;
import waypost.storage.StorageException;

/** Objects of a few thousand records, as gzipped JSON lines. */
final class JsonLines {
    private static final int BUFFER_BYTES = 64 * 1024;

    private JsonLines() {}

    static void write(ObjectStore objects, Bucket bucket, String key, List<?> records) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Writer out = new BufferedWriter(new OutputStreamWriter(new QuickGzip(bytes), UTF_8), BUFFER_BYTES)) {
            for (Object record : records) {
                out.append(Json.write(record)).append('\n');
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        objects.put(bucket, key, bytes.toByteArray());
    }

    static <T> Optional<List<T>> read(ObjectStore objects, Bucket bucket, String key, Class<T> type) {
        return objects.open(bucket, key).map(stored -> {
            try (stored;
                    BufferedReader in = new BufferedReader(
                            new InputStreamReader(new GZIPInputStream(stored, BUFFER_BYTES), UTF_8))) {
                List<T> records = new ArrayList<>();
                for (String line = in.readLine(); line != null; line = in.readLine()) {
                    records.add(Json.read(line, type));
                }
                return records;
            } catch (IOException e) {
                throw new StorageException("cannot read " + key, e);
            }
        });
    }

    /** A job compresses each row three times, so speed counts for more than size. */
    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
