package waypost.link;

import java.util.Arrays;
import java.util.Optional;

/** The classes of operating system that the edge tells apart. */
public enum Os {
    ANDROID,
    IOS,
    WINDOWS,
    MACOS,
    LINUX,
    OTHER;

    public static Optional<Os> parse(String name) {
        return Arrays.stream(values())
                .filter(os -> os.name().equalsIgnoreCase(name))
                .findFirst();
    }
}
