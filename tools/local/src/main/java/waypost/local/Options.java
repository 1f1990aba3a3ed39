package waypost.local;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.core.backend.Settings;
import waypost.core.storage.Tokens;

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
        Map<String, String> settings) {
    /** A free port, with the viewer's address and place taken from headers. */
    public static Options forTests() {
        return new Options(0, true, null, null, Map.of());
    }

    public Options with(String setting, String value) {
        Map<String, String> more = new HashMap<>(settings);
        more.put(setting, value);
        return new Options(port, trustProxy, geoip, publicUrl, more);
    }

    Settings settingsFor(URI ownUrl) {
        Map<String, String> variables = new HashMap<>(settings);
        variables.put("WAYPOST_HOME", "local");
        variables.put("ORIGIN_SECRETS", Tokens.random(32));
        variables.put("ADDRESS_KEY", Tokens.random(32));
        variables.put("SHARED_HOSTS", "localhost,127.0.0.1" + (publicUrl == null ? "" : "," + publicUrl.getHost()));
        variables.put("SHARED_URL", requireNonNullElse(publicUrl, ownUrl).toString());
        variables.put("API_URL", requireNonNullElse(publicUrl, ownUrl).toString());
        return new Settings(variables);
    }
}
