package waypost.rollup;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.core.backend.Metrics;
import waypost.core.storage.Bucket;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.StorageException;
import waypost.rollup.edgelog.LineReader;
import waypost.rollup.edgelog.LogFile;

/** Classes standard log files into the click log. Their clicks are counted by the daily close, never live. */
public final class StandardLogs {
    private static final int LINES_PER_PART = 20_000;
    private static final int CHARACTERS_PER_PART = 16 * 1024 * 1024;
    private static final Logger LOG = LoggerFactory.getLogger(StandardLogs.class);

    private final ClickRecorder recorder;
    private final ObjectStore objects;
    private final Metrics metrics;

    StandardLogs(ClickRecorder recorder, ObjectStore objects, Metrics metrics) {
        this.recorder = recorder;
        this.objects = objects;
        this.metrics = metrics;
    }

    /** Reads a file of the raw logs. Reading it again replaces what it gave before. */
    public void take(String key) {
        Optional<InputStream> stored = objects.open(Bucket.RAW_LOGS, key);
        if (stored.isEmpty()) {
            metrics.count("MissingLogFiles", 1);
            LOG.warn("the log file {} expired or was deleted before it was read", key);
            return;
        }
        Parts parts = new Parts(key);
        try (InputStream file = stored.get()) {
            LogFile.forEachLine(file, parts::add);
        } catch (IOException e) {
            parts.flush();
            throw new StorageException(
                    "the log file " + key + " is cut short or damaged; the lines before that are kept", e);
        }
        parts.flush();
    }

    /** Cuts one file into batches that fit in memory. */
    private final class Parts {
        private final String key;
        private final LineReader reader = new LineReader();
        private LogBatch batch = recorder.newBatch(reader);
        private long characters;
        private int content;
        private int number;

        Parts(String key) {
            this.key = key;
        }

        void add(String line) {
            batch.add(line, null);
            characters += line.length();
            content = 31 * content + line.hashCode();
            if (batch.lines() == LINES_PER_PART || characters >= CHARACTERS_PER_PART) {
                flush();
            }
        }

        /** The name covers the content, so that another file stored under the same key replaces nothing. */
        void flush() {
            recorder.record(batch, key + " part " + ++number + " (" + Integer.toHexString(content) + ")", null);
            metrics.count("StandardLogLines", batch.lines());
            batch = recorder.newBatch(reader);
            characters = 0;
        }
    }
}
