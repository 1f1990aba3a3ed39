package waypost.core.backend;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A function's environment variables, as the template sets them. An empty value counts as none. */
public final class Settings {
    private final Map<String, String> variables;

    public Settings(Map<String, String> variables) {
        this.variables = Map.copyOf(variables);
    }

    public static Settings fromEnvironment() {
        return new Settings(System.getenv());
    }

    /** These settings, and the defaults where they have none. */
    public Settings withDefaults(Map<String, String> defaults) {
        Map<String, String> merged = new HashMap<>(defaults);
        merged.putAll(variables);
        return new Settings(merged);
    }

    public Optional<String> find(String name) {
        return Optional.ofNullable(variables.get(name)).filter(value -> !value.isBlank());
    }

    public String require(String name) {
        return find(name).orElseThrow(() -> new IllegalStateException("the setting " + name + " is missing"));
    }

    /** A comma-separated setting. */
    public List<String> list(String name) {
        return find(name).stream()
                .flatMap(value -> Arrays.stream(value.split(",")))
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .toList();
    }

    /** Whether this is the local process rather than AWS. */
    public boolean isLocal() {
        return find("WAYPOST_HOME").filter("local"::equals).isPresent();
    }
}
