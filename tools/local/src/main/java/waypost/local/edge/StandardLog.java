package waypost.local.edge;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import waypost.core.storage.Bucket;
import waypost.core.storage.ClickStream;
import waypost.core.storage.ObjectStore;

/**
 * Delivers CloudFront's standard log, as gzipped JSON files. It is made from the real-time log's lines, so it needs no
 * buffer of its own and loses nothing in a crash.
 */
public final class StandardLog {
    private static final JsonFactory JSON = new JsonFactory();
    private static final DateTimeFormatter HOUR =
            DateTimeFormatter.ofPattern("uuuu/MM/dd/HH", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final ObjectStore objects;

    public StandardLog(ObjectStore objects) {
        this.objects = objects;
    }

    /** Delivering the same entries again replaces their file. */
    public void deliver(String shard, List<ClickStream.Entry> entries) {
        ClickStream.Entry first = entries.getFirst();
        String key = "%s%s/%s.%s.gz"
                .formatted(ObjectStore.STANDARD_LOGS, HOUR.format(first.arrivedAt()), shard, first.sequenceNumber());
        objects.write(Bucket.RAW_LOGS, key, out -> {
            try (JsonGenerator json = JSON.createGenerator(new QuickGzip(out)).setRootValueSeparator(null)) {
                for (ClickStream.Entry entry : entries) {
                    write(entry.line().stripTrailing().split("\t"), json);
                }
            }
        });
    }

    private static void write(String[] values, JsonGenerator json) throws IOException {
        if (values.length != EdgePolicy.STANDARD_FIELDS.size()) {
            return;
        }
        json.writeStartObject();
        for (int i = 0; i < values.length; i++) {
            String name = EdgePolicy.STANDARD_FIELDS.get(i);
            json.writeStringField(
                    name,
                    switch (name) {
                        case "timestamp(ms)" -> values[i].replace(".", "");
                        case "cs-uri-stem" -> values[i].split("\\?", 2)[0];
                        default -> values[i];
                    });
        }
        json.writeEndObject();
        json.writeRaw('\n');
    }

    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out, 64 * 1024);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
