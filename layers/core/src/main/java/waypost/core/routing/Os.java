package waypost.core.routing;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.Optional;

/** The classes of operating system that the edge tells apart. */
public enum Os {
    @JsonProperty("android")
    ANDROID,
    @JsonProperty("ios")
    IOS,
    @JsonProperty("windows")
    WINDOWS,
    @JsonProperty("macos")
    MACOS,
    @JsonProperty("linux")
    LINUX,
    @JsonProperty("other")
    OTHER;

    public static Optional<Os> parse(String name) {
        return Arrays.stream(values())
                .filter(os -> os.name().equalsIgnoreCase(name))
                .findFirst();
    }
}
