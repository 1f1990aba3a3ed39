package waypost.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import waypost.cli.command.Session;
import waypost.cli.terminal.ResultStream;
import waypost.cli.terminal.Terminal;

class LostOutputTest {
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @Test
    void aResultThatDoesNotFitTheDiskFailsTheCommand() {
        assertThat(runWithOutputFailing("No space left on device")).isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("Cannot write standard output: No space left on device.");
    }

    @Test
    void aReaderMayLeaveEarly() {
        assertThat(runWithOutputFailing("Broken pipe")).isZero();
        assertThat(err.toString(UTF_8)).isEmpty();
    }

    private int runWithOutputFailing(String reason) {
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException(reason);
            }
        };
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(),
                new ResultStream(failing),
                new PrintStream(err, true, UTF_8),
                Optional.empty(),
                Optional.empty());
        return Main.run(new Session(Map.of(), terminal, Clock.systemUTC(), _ -> {}), "sql", "--list");
    }
}
