package waypost.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;

/**
 * The streams of one run. Results go to {@code out}, and everything else to {@code err}.
 *
 * @param screen present if {@code out} is a terminal
 * @param errScreen present if {@code err} is one
 */
public record Terminal(
        InputStream in, PrintStream out, PrintStream err, Optional<Screen> screen, Optional<Screen> errScreen) {
    public static Terminal ofProcess(Map<String, String> environment) {
        return new Terminal(
                System.in,
                new ResultStream(new FileOutputStream(FileDescriptor.out)),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                Screen.at(1, environment),
                Screen.at(2, environment));
    }

    /** A line of the result. */
    public void say(String line) {
        out.println(Text.safe(line));
    }

    public void heading(String line) {
        out.println(
                screen.filter(Screen::styled).isPresent() ? "\033[1m" + Text.safe(line) + "\033[0m" : Text.safe(line));
    }

    /** A line for whoever is watching, which takes the place of any progress bar. */
    public void note(String line) {
        clearStatus();
        err.println(Text.safe(line));
    }

    public void warn(String sentence) {
        note("Warning: " + sentence);
    }

    /** A line that the next one overwrites. Only a terminal gets it. */
    void status(String line) {
        errScreen.ifPresent(shown -> err.print("\r" + Text.cut(Text.safe(line), shown.columns() - 1) + "\033[K"));
    }

    void clearStatus() {
        errScreen.ifPresent(_ -> err.print("\r\033[K"));
    }

    /** Asks a person, if there is one. A script has already decided. */
    public boolean confirms(String question) {
        if (screen.isEmpty() || errScreen.isEmpty()) {
            return true;
        }
        err.print(Text.safe(question) + " [y/N] ");
        try {
            String answer = new BufferedReader(new InputStreamReader(in, UTF_8)).readLine();
            return answer != null && answer.strip().matches("(?i)y(es)?");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Why a part of the result could not be written, if so. */
    public Optional<String> lostOutput() {
        return out instanceof ResultStream results ? results.loss() : Optional.empty();
    }
}
