package waypost.rollup.edgelog;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CodingErrorAction;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import waypost.management.text.TextDecoder;

/** Splits a log file of any size into lines, in bounded memory. It may be gzipped, whatever its name says. */
public final class LogFile {
    private static final int BUFFER_SIZE = 64 * 1024;
    private static final int GZIP_MAGIC = 0x1f8b;

    private LogFile() {}

    /** A line that is too long is cut just past {@link LineReader#MAX_LINE_LENGTH}, so that its reader refuses it. */
    public static void forEachLine(InputStream file, Consumer<String> lines) throws IOException {
        InputStream in = new BufferedInputStream(file, BUFFER_SIZE);
        if (firstTwoBytes(in) == GZIP_MAGIC) {
            in = new GZIPInputStream(in, BUFFER_SIZE);
        }
        try (Reader reader = TextDecoder.unicode(in, CodingErrorAction.REPLACE)) {
            StringBuilder line = new StringBuilder();
            char[] buffer = new char[BUFFER_SIZE];
            for (int read = reader.read(buffer); read >= 0; read = reader.read(buffer)) {
                for (int i = 0; i < read; i++) {
                    if (buffer[i] == '\n' || buffer[i] == '\r') {
                        finish(line, lines);
                    } else if (line.length() <= LineReader.MAX_LINE_LENGTH) {
                        line.append(buffer[i]);
                    }
                }
            }
            finish(line, lines);
        }
    }

    private static void finish(StringBuilder line, Consumer<String> lines) {
        if (!line.isEmpty()) {
            lines.accept(line.toString());
            line.setLength(0);
        }
    }

    private static int firstTwoBytes(InputStream in) throws IOException {
        in.mark(2);
        int bytes = in.read() << 8 | in.read();
        in.reset();
        return bytes;
    }
}
