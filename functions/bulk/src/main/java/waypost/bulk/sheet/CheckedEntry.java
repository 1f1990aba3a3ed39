package waypost.bulk.sheet;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A file in a zip, held to its checksum. {@link ZipFile} alone would give damaged data without a word. */
final class CheckedEntry extends CheckedInputStream {
    private final long expectedChecksum;

    private CheckedEntry(InputStream in, long expectedChecksum) {
        super(in, new CRC32());
        this.expectedChecksum = expectedChecksum;
    }

    static InputStream open(ZipFile zip, ZipEntry entry) throws IOException {
        return new CheckedEntry(zip.getInputStream(entry), entry.getCrc());
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count;
        try {
            count = super.read(into, offset, length);
        } catch (ZipException | EOFException damage) {
            throw damage;
        } catch (IOException e) {
            throw Scratch.failure(e);
        }
        if (count < 0 && getChecksum().getValue() != expectedChecksum) {
            throw new ZipException("its checksum is wrong");
        }
        return count;
    }
}
