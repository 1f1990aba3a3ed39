package waypost.cli.client;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Flow;
import java.util.function.LongConsumer;

/**
 * Moves files to and from presigned addresses, in constant memory and without the API key.
 *
 * @param silence how long an answer may stall before it is asked for again
 */
public record FileTransfers(Retries retries, Duration silence) {
    public interface Progress {
        void moved(long bytes, long totalBytes);
    }

    /** Equal to the lifetime of a presigned address. */
    private static final Duration UPLOAD_TIMEOUT = Duration.ofHours(1);

    private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(1);

    private static final String IF_NEVER_REACHED =
            "The server gave this address for the file, and this machine must be able to reach it. A local server"
                    + " builds it from --public-url and --api-host; on AWS it is S3's.";

    FileTransfers(Retries retries) {
        this(retries, ANSWER_TIMEOUT);
    }

    public void upload(Path file, String url, Progress progress) {
        long size;
        BodyPublisher content;
        try {
            size = Files.size(file);
            content = BodyPublishers.ofFile(file);
        } catch (IOException e) {
            throw Failure.ofFile("read", file, e);
        }
        BodyPublisher counted = BodyPublishers.fromPublisher(
                receiver -> content.subscribe(new Counter(receiver, bytes -> progress.moved(bytes, size))),
                Math.max(1, size));
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .PUT(size == 0 ? content : counted)
                .timeout(UPLOAD_TIMEOUT)
                .build();
        var _ = retries.run(request.uri(), IF_NEVER_REACHED, Retries.Patience.USUAL, _ -> {
            HttpResponse<InputStream> response = HttpClients.send(request, silence);
            try (InputStream _ = response.body()) {
                if (response.statusCode() / 100 != 2) {
                    throw new ErrorResponse(response);
                }
                return response;
            }
        });
    }

    /** A download that breaks off or stalls starts again. */
    public void download(String url, Path file, Progress progress) {
        HttpRequest request =
                HttpRequest.newBuilder(URI.create(url)).timeout(ANSWER_TIMEOUT).build();
        var _ = retries.run(request.uri(), IF_NEVER_REACHED, Retries.Patience.USUAL, _ -> {
            HttpResponse<InputStream> response = HttpClients.send(request, silence);
            try (InputStream in = response.body()) {
                if (response.statusCode() != 200) {
                    throw new ErrorResponse(response);
                }
                long size =
                        response.headers().firstValueAsLong("content-length").orElse(0);
                save(in, file, bytes -> progress.moved(bytes, size));
                return response;
            }
        });
    }

    /** Only the network's failures are thrown as they are: a full disk is not worth another try. */
    private static void save(InputStream in, Path file, LongConsumer saved) throws IOException {
        boolean reading = false;
        try (OutputStream out = Files.newOutputStream(file)) {
            byte[] buffer = new byte[64 * 1024];
            for (long total = 0; ; saved.accept(total)) {
                reading = true;
                int length = in.read(buffer);
                reading = false;
                if (length < 0) {
                    return;
                }
                out.write(buffer, 0, length);
                total += length;
            }
        } catch (IOException e) {
            if (reading) {
                throw e;
            }
            throw Failure.ofFile("write", file, e);
        }
    }

    private static final class Counter implements Flow.Subscriber<ByteBuffer> {
        private final Flow.Subscriber<? super ByteBuffer> receiver;
        private final LongConsumer sent;
        private long bytes;

        Counter(Flow.Subscriber<? super ByteBuffer> receiver, LongConsumer sent) {
            this.receiver = receiver;
            this.sent = sent;
        }

        @Override
        public void onSubscribe(Flow.Subscription subscription) {
            receiver.onSubscribe(subscription);
        }

        @Override
        public void onNext(ByteBuffer buffer) {
            bytes += buffer.remaining();
            sent.accept(bytes);
            receiver.onNext(buffer);
        }

        @Override
        public void onError(Throwable failure) {
            receiver.onError(failure);
        }

        @Override
        public void onComplete() {
            receiver.onComplete();
        }
    }
}
