package waypost.local;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.backend.Settings;
import waypost.core.storage.Tokens;
import waypost.local.server.Server;

/**
 * A local system's port, public address and settings.
 *
 * @param port 0 for any free one
 * @param publicUrl where a proxy in front serves it, which becomes the base of short links
 * @param settings more variables for the functions
 */
public record Options(
        int port,
        boolean trustProxy,
        @Nullable Path geoip,
        @Nullable URI publicUrl,
        Map<String, String> settings,
        Network network) {
    /** On 127.0.0.1, with no internal listener. */
    public Options(
            int port, boolean trustProxy, @Nullable Path geoip, @Nullable URI publicUrl, Map<String, String> settings) {
        this(port, trustProxy, geoip, publicUrl, settings, Network.LOOPBACK);
    }

    public Options with(String setting, String value) {
        Map<String, String> more = new HashMap<>(settings);
        more.put(setting, value);
        return new Options(port, trustProxy, geoip, publicUrl, more, network);
    }

    Settings settingsFor(URI ownUrl) {
        URI shared = requireNonNullElse(publicUrl, ownUrl);
        String apiHost = requireNonNullElse(network.apiHost(), shared.getHost());
        Map<String, String> variables = new HashMap<>(settings);
        variables.put("WAYPOST_HOME", "local");
        variables.put("ORIGIN_SECRETS", Tokens.random(32));
        variables.put("ADDRESS_KEY", Tokens.random(32));
        // The API's name is among them, so that no brand can register it. The server keeps taps from it.
        variables.put(
                "SHARED_HOSTS",
                Stream.of("localhost", Server.LOOPBACK, ownUrl.getHost(), shared.getHost(), apiHost)
                        .distinct()
                        .collect(Collectors.joining(",")));
        variables.put("SHARED_URL", shared.toString());
        variables.put(
                "API_URL", shared.getScheme() + "://" + apiHost + (shared.getPort() < 0 ? "" : ":" + shared.getPort()));
        return new Settings(variables);
    }
}
