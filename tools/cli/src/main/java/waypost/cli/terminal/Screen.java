package waypost.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** A terminal that can redraw a line. */
public final class Screen {
    private static final int USUAL_COLUMNS = 80;
    private static final int FEWEST_COLUMNS = 30;

    private final Map<String, String> environment;
    private int columns;

    public Screen(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Java can only say whether input and output are both terminals, so Linux is asked about the one stream. */
    @SuppressWarnings("SystemConsoleNull") // JDK 25 gives no console without a terminal.
    static Optional<Screen> at(int descriptor, Map<String, String> environment) {
        boolean terminal;
        try {
            terminal = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString()
                    .matches("/dev/(pts/|tty|console).*");
        } catch (IOException | UnsupportedOperationException notLinux) {
            terminal = System.console() != null;
        }
        return terminal && !"dumb".equals(environment.get("TERM"))
                ? Optional.of(new Screen(environment))
                : Optional.empty();
    }

    boolean styled() {
        return environment.getOrDefault("NO_COLOR", "").isEmpty();
    }

    public int columns() {
        if (columns == 0) {
            int found = number(environment.getOrDefault("COLUMNS", ""))
                    .or(Screen::askStty)
                    .orElse(USUAL_COLUMNS);
            columns = Math.max(FEWEST_COLUMNS, found);
        }
        return columns;
    }

    private static Optional<Integer> askStty() {
        try {
            Process stty = new ProcessBuilder("stty", "size")
                    .redirectInput(new File("/dev/tty"))
                    .start();
            String rowsAndColumns = new String(stty.getInputStream().readAllBytes(), UTF_8).strip();
            return number(rowsAndColumns.substring(rowsAndColumns.indexOf(' ') + 1));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static Optional<Integer> number(String text) {
        return Optional.of(text)
                .filter(digits -> digits.matches("[1-9][0-9]{0,3}"))
                .map(Integer::valueOf);
    }
}
