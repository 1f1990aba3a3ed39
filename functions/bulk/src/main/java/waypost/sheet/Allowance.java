package waypost.sheet;

import java.io.InputStream;
import waypost.http.Problem;

/** How much a file may unpack to. Tying that to its size refuses a decompression bomb early. */
final class Allowance {
    private static final long MAX_BYTES = 4L << 30;
    private static final long MIN_BYTES = 64L << 20;
    private static final int MAX_RATIO = 200;

    private long leftBytes;

    Allowance(long packedBytes) {
        leftBytes = Math.clamp(packedBytes * MAX_RATIO, MIN_BYTES, MAX_BYTES);
    }

    void spend(long bytes) {
        leftBytes -= bytes;
        if (leftBytes < 0) {
            throw Problem.tooLarge("The file unpacks to more than 4 GB, or to over 200 times its size.");
        }
    }

    InputStream meter(InputStream unpacked) {
        return new Metered(unpacked, this::spend);
    }
}
