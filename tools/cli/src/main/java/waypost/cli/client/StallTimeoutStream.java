package waypost.cli.client;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** An answer's body that fails once it falls silent. The HTTP client's own timeout ends with the headers. */
final class StallTimeoutStream extends FilterInputStream {
    private final Duration limit;

    StallTimeoutStream(InputStream body, Duration limit) {
        super(body);
        this.limit = limit;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        CompletableFuture<Boolean> stalled = new CompletableFuture<>();
        var _ = stalled.completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS)
                .thenAccept(this::closeIf);
        try {
            return in.read(buffer, offset, length);
        } catch (IOException e) {
            throw stalled.getNow(false) ? new HttpTimeoutException("the answer stalled") : e;
        } finally {
            stalled.complete(false);
        }
    }

    /** Closing the client's stream fails a read that is waiting on it. */
    private void closeIf(boolean stalled) {
        try {
            if (stalled) {
                in.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
