package waypost.housekeeping.screening;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.zip.GZIPInputStream;
import waypost.management.url.FeedSettings;

/** Fetches a feed whole, or not at all. */
final class FeedDownload {
    private static final int MAX_BYTES = 64 * 1024 * 1024;
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private FeedDownload() {}

    static byte[] fetch(FeedSettings.Feed feed) throws BadFeed {
        HttpClient http = HttpClient.newBuilder()
                .followRedirects(HttpClient.Redirect.NORMAL)
                .build();
        try {
            HttpRequest.Builder request =
                    HttpRequest.newBuilder(URI.create(feed.url())).header("user-agent", "Waypost link screening");
            feed.headers().forEach(request::setHeader);
            HttpResponse<byte[]> response = http.sendAsync(
                            request.build(),
                            HttpResponse.BodyHandlers.limiting(HttpResponse.BodyHandlers.ofByteArray(), MAX_BYTES))
                    .get(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
            if (response.statusCode() != 200) {
                throw new BadFeed("the feed answered " + response.statusCode());
            }
            return unpack(response.body());
        } catch (IllegalArgumentException e) {
            throw new BadFeed("the feed's url or headers are not valid");
        } catch (ExecutionException | TimeoutException e) {
            throw new BadFeed("the feed could not be reached, was cut short, took over 60 s or is over 64 MB");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BadFeed("the download was interrupted");
        } finally {
            http.shutdownNow();
        }
    }

    private static byte[] unpack(byte[] body) throws BadFeed {
        if (body.length < 2 || body[0] != 0x1f || body[1] != (byte) 0x8b) {
            return body;
        }
        try (InputStream unpacked = new GZIPInputStream(new ByteArrayInputStream(body))) {
            byte[] bytes = unpacked.readNBytes(MAX_BYTES);
            if (unpacked.read() >= 0) {
                throw new BadFeed("the feed unpacks to over 64 MB");
            }
            return bytes;
        } catch (IOException e) {
            throw new BadFeed("the feed's gzip is cut short or damaged");
        }
    }
}
