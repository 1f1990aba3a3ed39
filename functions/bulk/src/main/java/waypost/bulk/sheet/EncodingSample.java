package waypost.bulk.sheet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import waypost.management.text.TextDecoder;

/** The part of an upload that ICU is shown. ICU reads 8,000 bytes, and the first accent can be in the last row. */
final class EncodingSample {
    private static final int MAX_BYTES = 8000;
    private static final int BUFFER_BYTES = 64 * 1024;

    /** The sample grows by this many bytes at a time, which keeps UTF-16 and UTF-32 aligned. */
    private static final int STEP = 4;

    private EncodingSample() {}

    /** The start of the text, and then only what is not ASCII, since ids and addresses would outvote the names. */
    static byte[] of(InputStream text) throws IOException {
        ByteArrayOutputStream sample = new ByteArrayOutputStream();
        byte[] buffer = new byte[BUFFER_BYTES];
        boolean afterNonAscii = false;
        for (int count; sample.size() < MAX_BYTES && (count = text.readNBytes(buffer, 0, BUFFER_BYTES)) > 0; ) {
            for (int start = 0; start < count && sample.size() < MAX_BYTES; start += STEP) {
                int end = Math.min(start + STEP, count);
                if (sample.size() < TextDecoder.HEAD_BYTES || afterNonAscii || !isAscii(buffer, start, end)) {
                    sample.write(buffer, start, end - start);
                }
                afterNonAscii = buffer[end - 1] < 0;
            }
        }
        // ICU overlooks a last byte that could begin a character of UTF-8.
        sample.write('\n');
        return sample.toByteArray();
    }

    private static boolean isAscii(byte[] bytes, int start, int end) {
        for (int i = start; i < end; i++) {
            if (bytes[i] < 0) {
                return false;
            }
        }
        return true;
    }
}
