package waypost.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Compresses text that fits in memory. Results may be joined end to end, and then read as one. */
public final class Gzip {
    private interface Compressor {
        OutputStream over(OutputStream out) throws IOException;
    }

    private Gzip() {}

    public static byte[] compress(String text) {
        return compress(text, QuickGzip::new);
    }

    /** Favours size over speed. */
    static byte[] compressTightly(String text) {
        return compress(text, GZIPOutputStream::new);
    }

    private static byte[] compress(String text, Compressor compressor) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = compressor.over(bytes)) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static String expand(byte[] bytes) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new StorageException("stored bytes are damaged", e);
        }
    }

    /** Favours speed over size, and leaves the stream beneath it open. */
    static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            this(out, 1024);
        }

        QuickGzip(OutputStream out, int bufferBytes) throws IOException {
            super(out, bufferBytes);
            def.setLevel(Deflater.BEST_SPEED);
        }

        @Override
        public void close() throws IOException {
            try {
                finish();
            } finally {
                def.end();
            }
        }
    }
}
