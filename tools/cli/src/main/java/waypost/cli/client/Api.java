package waypost.cli.client;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Optional;
import waypost.core.http.Percent;

/** A Waypost API, and the key to call it with. */
public record Api(URI base, String key, Retries retries) {
    static final String WRONG_SERVER =
            "Check that WAYPOST_URL is Waypost's API, which on AWS is not the host of short links.";

    public static Api from(Map<String, String> environment, Retries retries) {
        String url = environment.getOrDefault("WAYPOST_URL", "").strip();
        String key = environment.getOrDefault("WAYPOST_KEY", "").strip();
        String whereKeysAre =
                "On a local server, data/credentials.json has apiKey for the brand and operatorKey for admin commands.";
        if (url.isEmpty()) {
            Failure missing = new Failure(
                    Exit.INVALID,
                    "missing_url",
                    "WAYPOST_URL is not set.",
                    "For a local server: export WAYPOST_URL=http://localhost:8080");
            throw key.isEmpty() ? missing.advising("Set WAYPOST_KEY too. " + whereKeysAre) : missing;
        } else if (key.isEmpty()) {
            throw new Failure(Exit.NOT_ALLOWED, "missing_key", "WAYPOST_KEY is not set.", whereKeysAre);
        } else if (!key.matches("[!-~]+")) {
            throw new Failure(
                    Exit.NOT_ALLOWED, "invalid_key", "WAYPOST_KEY has a space or another character that no key has.");
        }
        return new Api(base(url), key, retries);
    }

    /** Accepts a URL that still has a path from a browser or the docs, and drops the path. */
    private static URI base(String url) {
        try {
            URI base = new URI(url.replaceFirst("(/v1|/console(/.*)?)?/*$", ""));
            if (url.matches("(?i)https?://[^?#@]+") && base.getHost() != null && base.getPort() <= 65_535) {
                return base;
            }
        } catch (URISyntaxException e) {
            // A malformed URL is refused below, like any other unusable one.
        }
        throw new Failure(
                Exit.INVALID,
                "invalid_url",
                "WAYPOST_URL is not an address such as http://localhost:8080 or https://api.example.");
    }

    /** Each {@code {}} in the path stands for the next of the values. */
    public ApiCall get(String path, String... values) {
        return call("GET", path, values);
    }

    public ApiCall post(String path, String... values) {
        return call("POST", path, values);
    }

    public ApiCall patch(String path, String... values) {
        return call("PATCH", path, values);
    }

    public ApiCall delete(String path, String... values) {
        return call("DELETE", path, values);
    }

    public ApiCall call(String method, String path, String... values) {
        String filled = path;
        for (String value : values) {
            // The gateway decodes a path before routing, so these would reach another route.
            if (value.matches("\\.{0,2}") || value.contains("/")) {
                throw Failure.invalid("'" + value + "' is not an id, a code or a name.");
            }
            filled = filled.replaceFirst("\\{}", Percent.encodeComponent(value));
        }
        return new ApiCall(this, method, filled);
    }

    public FileTransfers files() {
        return new FileTransfers(retries);
    }

    /** Empty unless the bytes are exactly one JSON value. */
    public static Optional<JsonNode> parse(byte[] json) {
        try {
            return Optional.of(Parser.STRICT.readTree(json)).filter(tree -> !tree.isMissingNode());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static final class Parser {
        static final ObjectMapper STRICT = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }

    @Override
    public String toString() {
        return base.toString();
    }
}
