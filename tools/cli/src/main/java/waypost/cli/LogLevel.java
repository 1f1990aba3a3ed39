package waypost.cli;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Reads {@code WAYPOST_LOG}. Log4j would take a level that it does not know for {@code error}, and say nothing. */
final class LogLevel {
    /** Where {@code log4j2.xml} looks first. */
    static final String PROPERTY = "waypost.log";

    private static final String DEFAULT = "warn";
    private static final Set<String> KNOWN = Set.of("off", "fatal", "error", "warn", "info", "debug", "trace", "all");

    private LogLevel() {}

    static String of(Map<String, String> environment, Consumer<String> warnings) {
        String given = environment.getOrDefault("WAYPOST_LOG", "").strip();
        String level = given.toLowerCase(Locale.ROOT);
        if (KNOWN.contains(level)) {
            return level;
        }
        if (!given.isEmpty()) {
            warnings.accept("waypost: WAYPOST_LOG takes error, warn, info or debug, not '" + given
                    + "'. The level stays at " + DEFAULT + ".");
        }
        return DEFAULT;
    }
}
