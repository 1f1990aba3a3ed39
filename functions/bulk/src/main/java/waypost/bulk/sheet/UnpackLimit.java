package waypost.bulk.sheet;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import waypost.core.http.Problem;

/** How much a file may unpack to. Tying that to its size refuses a decompression bomb early. */
final class UnpackLimit {
    private static final long MAX_BYTES = 4L << 30;
    private static final long MIN_BYTES = 64L << 20;
    private static final int MAX_RATIO = 200;
    private static final int BUFFER_BYTES = 64 * 1024;

    private long packedBytes;
    private long spentBytes;

    UnpackLimit(long packedBytes) {
        this.packedBytes = packedBytes;
    }

    /** Unpacks a stream, holding it to the ratio as it goes, so even a large bomb is refused within its first 64 MB. */
    static InputStream gunzip(InputStream packed) throws IOException {
        UnpackLimit soFar = new UnpackLimit(0);
        return soFar.meter(new GZIPInputStream(new Metered(packed, bytes -> soFar.packedBytes += bytes), BUFFER_BYTES));
    }

    UnpackLimit renewed() {
        return new UnpackLimit(packedBytes);
    }

    void spend(long bytes) {
        spentBytes += bytes;
        if (spentBytes > Math.clamp(packedBytes * MAX_RATIO, MIN_BYTES, MAX_BYTES)) {
            throw Problem.tooLarge("The file unpacks to more than 4 GB, or to over 200 times its size.");
        }
    }

    InputStream meter(InputStream unpacked) {
        return new Metered(unpacked, this::spend);
    }
}
