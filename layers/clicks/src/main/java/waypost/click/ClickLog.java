package waypost.click;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import waypost.json.Json;
import waypost.storage.Bucket;
import waypost.storage.ObjectStore;
import waypost.storage.StorageException;
import waypost.token.Tokens;

/** The click log's objects: gzipped JSON lines under {@code click-log/day=DAY/source=SOURCE/}. */
public final class ClickLog {
    public static final String PREFIX = "click-log/";

    /** The edge log that a line came from. */
    public enum Source {
        REALTIME,
        STANDARD
    }

    private static final int BUFFER_BYTES = 64 * 1024;
    private static final ObjectWriter LINES = Json.builder()
            .defaultPropertyInclusion(JsonInclude.Value.ALL_NON_NULL)
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .build()
            .writerFor(Click.class)
            .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
            .withRootValueSeparator("\n");

    private final ObjectStore objects;

    public ClickLog(ObjectStore objects) {
        this.objects = objects;
    }

    public static String prefix(LocalDate day) {
        return PREFIX + "day=" + day + "/";
    }

    public static String prefix(LocalDate day, Source source) {
        return prefix(day) + "source=" + source.name().toLowerCase(Locale.ROOT) + "/";
    }

    /**
     * Writes one object for each day among the clicks.
     *
     * @param batch names these very lines, so that writing them again replaces the objects
     * @return each object's key, with its clicks
     */
    public Map<String, List<Click>> write(Source source, String batch, List<Click> clicks) {
        String name = Tokens.digest(batch).substring(0, 32) + ".json.gz";
        Map<String, List<Click>> written = new TreeMap<>();
        clicks.stream().collect(Collectors.groupingBy(Click::day)).forEach((day, ofDay) -> {
            String key = prefix(day, source) + name;
            objects.put(Bucket.WAREHOUSE, key, encode(ofDay));
            written.put(key, ofDay);
        });
        return written;
    }

    /** One object's clicks, in the order written. An object holds one batch, which fits in memory. */
    public List<Click> read(String key) {
        InputStream stored = objects.open(Bucket.WAREHOUSE, key)
                .orElseThrow(() -> new StorageException("the click log has no object " + key));
        try (stored;
                var lines =
                        new BufferedReader(new InputStreamReader(new GZIPInputStream(stored, BUFFER_BYTES), UTF_8))) {
            return lines.lines().map(line -> Json.read(line, Click.class)).toList();
        } catch (IOException | UncheckedIOException e) {
            throw new StorageException("cannot read " + key, e);
        }
    }

    private static byte[] encode(List<Click> clicks) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new QuickGzip(bytes)) {
            try (SequenceWriter lines = LINES.writeValues(out)) {
                lines.writeAll(clicks);
            }
            out.write('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** The default level would cost more than all the rest of the rollup, for files that the close rewrites anyway. */
    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
