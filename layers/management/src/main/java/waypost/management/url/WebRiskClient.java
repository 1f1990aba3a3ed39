package waypost.management.url;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Percent;
import waypost.core.json.Json;

/** Web Risk's one lookup call. Google's own client would bring gRPC along for it. */
final class WebRiskClient {
    private static final String ENDPOINT = "https://webrisk.googleapis.com/v1/uris:search";
    private static final String THREAT_TYPES =
            "threatTypes=MALWARE&threatTypes=SOCIAL_ENGINEERING&threatTypes=UNWANTED_SOFTWARE";
    private static final Duration TIMEOUT = Duration.ofSeconds(3);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().connectTimeout(TIMEOUT).build();

    record Threat(String types, Instant expiresAt) {}

    private record Match(List<String> threatTypes, Instant expireTime) {}

    private record Answer(@Nullable Match threat) {}

    private WebRiskClient() {}

    static Optional<Threat> search(FeedSettings.WebRiskSettings account, String uri) throws IOException {
        try {
            URI address = URI.create(requireNonNullElse(account.url(), ENDPOINT) + "?" + THREAT_TYPES + "&uri="
                    + Percent.encodeComponent(uri));
            HttpRequest request = HttpRequest.newBuilder(address)
                    .header("X-Goog-Api-Key", account.key())
                    .timeout(TIMEOUT)
                    .build();
            HttpResponse<String> response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() != 200) {
                throw new IOException("Web Risk answered " + response.statusCode());
            }
            return Optional.ofNullable(Json.read(response.body(), Answer.class).threat())
                    .map(match -> new Threat(
                            String.join(", ", match.threatTypes())
                                    .toLowerCase(Locale.ROOT)
                                    .replace('_', ' '),
                            match.expireTime()));
        } catch (UncheckedIOException | IllegalArgumentException e) {
            // The exception's own text could quote the key.
            throw new IOException("Web Risk's settings or its answer cannot be read");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }
}
