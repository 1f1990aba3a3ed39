package waypost.cli.terminal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jline.terminal.impl.exec.ExecPty;
import org.jline.terminal.impl.exec.ExecTerminalProvider;
import org.jline.terminal.spi.Pty;

/** A terminal that can redraw a line. */
public final class Screen {
    private static final int USUAL_COLUMNS = 80;
    private static final int FEWEST_COLUMNS = 30;

    private final Map<String, String> environment;
    private int columns;

    public Screen(Map<String, String> environment) {
        this.environment = environment;
    }

    /**
     * Java can only say whether input and output are both terminals, so Linux is asked about the one stream. JLine would
     * start a process to answer, which would slow every command that prints to a pipe.
     */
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
                    .or(Screen::measure)
                    .orElse(USUAL_COLUMNS);
            columns = Math.max(FEWEST_COLUMNS, found);
        }
        return columns;
    }

    /** The terminal is named, since standard input may be a pipe. One that does not know its size says 0. */
    private static Optional<Integer> measure() {
        try (Pty terminal = new ExecPty(new ExecTerminalProvider(), null, "/dev/tty") {}) {
            return Optional.of(terminal.getSize().getColumns()).filter(width -> width > 0);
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
