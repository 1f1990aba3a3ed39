package waypost.system.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import waypost.core.http.Percent;
import waypost.core.json.Json;

/**
 * Sends requests with a fixed set of headers, and never follows a redirect. Every answer from the management API is
 * checked against its OpenAPI description. A body is JSON text, bytes, or a map or record to be written as JSON.
 */
public class ApiClient {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final URI base;
    private final Map<String, String> headers;

    public ApiClient(URI base, Map<String, String> headers) {
        this.base = base;
        this.headers = headers;
    }

    /** The same caller with one header more, or another value for it. */
    public ApiClient with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header.toLowerCase(Locale.ROOT), value);
        return new ApiClient(base, more);
    }

    /** A viewer at this address. */
    public ApiClient from(String address) {
        return with("x-forwarded-for", address);
    }

    /** A viewer in this place. */
    public ApiClient in(String country, String city) {
        return with("cloudfront-viewer-country", country).with("cloudfront-viewer-city", Percent.encodeComponent(city));
    }

    public Answer get(String target) {
        return send("GET", target, null);
    }

    public Answer post(String target) {
        return send("POST", target, null);
    }

    public Answer post(String target, Object body) {
        return send("POST", target, body);
    }

    public Answer put(String target, Object body) {
        return send("PUT", target, body);
    }

    public Answer patch(String target, Object body) {
        return send("PATCH", target, body);
    }

    public Answer delete(String target) {
        return send("DELETE", target, null);
    }

    /** Posts an HTML form, such as {@code password=secret}. */
    public Answer submit(String target, String form) {
        return with("content-type", "application/x-www-form-urlencoded").post(target, form);
    }

    /**
     * The target is a path or a whole address. An address that is not on loopback, such as a branded short link, is
     * sent to the system under test with that name as its Host.
     */
    public Answer send(String method, String target, Object body) {
        URI uri = target.startsWith("/") ? URI.create(base + target) : URI.create(target);
        HttpRequest.Builder request = HttpRequest.newBuilder().timeout(Duration.ofMinutes(2));
        if (!Set.of("127.0.0.1", "localhost").contains(uri.getHost())) {
            request.header("host", uri.getRawAuthority());
            uri = URI.create(base + uri.getRawPath() + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery()));
        }
        boolean managed = uri.getRawPath().startsWith("/v1/");
        if (managed && body != null) {
            request.header("content-type", "application/json");
        }
        headers.forEach(request::setHeader);
        Answer answer =
                exchange(request.uri(uri).method(method, publisher(body)).build());
        if (managed) {
            OpenApiCheck.of(base).check(answer);
        }
        return answer;
    }

    static Answer exchange(HttpRequest request) {
        try {
            return new Answer(HTTP.send(request, HttpResponse.BodyHandlers.ofByteArray()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static HttpRequest.BodyPublisher publisher(Object body) {
        return switch (body) {
            case null -> HttpRequest.BodyPublishers.noBody();
            case byte[] bytes -> HttpRequest.BodyPublishers.ofByteArray(bytes);
            case String text -> HttpRequest.BodyPublishers.ofString(text);
            default -> HttpRequest.BodyPublishers.ofString(Json.write(body));
        };
    }
}
