package waypost.bulk.sheet;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;

/** Reports the size of each read to a meter, which may throw to stop the reader. */
final class Metered extends FilterInputStream {
    private final LongConsumer meter;

    Metered(InputStream in, LongConsumer meter) {
        super(in);
        this.meter = meter;
    }

    @Override
    public int read() throws IOException {
        int next = in.read();
        meter.accept(next < 0 ? 0 : 1);
        return next;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = in.read(into, offset, length);
        meter.accept(Math.max(count, 0));
        return count;
    }
}
