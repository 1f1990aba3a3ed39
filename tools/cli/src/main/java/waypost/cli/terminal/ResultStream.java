package waypost.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Standard output. A plain {@link PrintStream} cannot tell a full disk from a reader that has seen enough. */
public final class ResultStream extends PrintStream {
    private final Watch watch;

    public ResultStream(OutputStream target) {
        this(new Watch(target));
    }

    private ResultStream(Watch watch) {
        super(watch, true, UTF_8);
        this.watch = watch;
    }

    /** Why something could not be written, unless it is only that the reader left, as {@code head} does. */
    Optional<String> loss() {
        return Optional.ofNullable(watch.failure).filter(reason -> !reason.contains("Broken pipe"));
    }

    private static final class Watch extends FilterOutputStream {
        private volatile @Nullable String failure;

        Watch(OutputStream target) {
            super(target);
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            try {
                out.write(bytes, offset, length);
            } catch (IOException e) {
                failure = String.valueOf(e.getMessage());
                throw e;
            }
        }
    }
}
