package waypost.bulk.sheet;

import java.io.IOException;
import java.io.InputStream;
import waypost.core.storage.StorageException;

/** Tells a failure of storage, which is worth another try, from damage to the file, which is not. */
final class StoredStream extends InputStream {
    private final InputStream stored;

    StoredStream(InputStream stored) {
        this.stored = stored;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        try {
            return stored.read(into, offset, length);
        } catch (IOException e) {
            throw new StorageException("cannot read the upload", e);
        }
    }

    @Override
    public void close() {
        try {
            stored.close();
        } catch (IOException e) {
            throw new StorageException("cannot close the upload", e);
        }
    }
}
