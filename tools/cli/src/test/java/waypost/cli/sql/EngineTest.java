package waypost.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.cli.terminal.Terminal;

class EngineTest {
    @Test
    void theDemoIsReadUnlessThereIsARealFolder(@TempDir Path here) throws IOException {
        ByteArrayOutputStream notes = new ByteArrayOutputStream();
        PrintStream stream = new PrintStream(notes, true, UTF_8);
        Terminal terminal =
                new Terminal(InputStream.nullInputStream(), stream, stream, Optional.empty(), Optional.empty());
        assertThatThrownBy(() -> Engine.usualFolder(here, terminal)).hasMessageContaining("Add --data DIR");

        Path demo = Files.createDirectory(here.resolve("demo-data"));
        Files.createFile(demo.resolve("demo"));
        Files.createFile(demo.resolve("credentials.json"));
        assertThat(Engine.usualFolder(here, terminal)).isEqualTo(demo);

        Path real = Files.createDirectory(here.resolve("data"));
        assertThat(Engine.usualFolder(here, terminal)).isEqualTo(real);
        assertThat(notes.toString(UTF_8)).contains("For the demo, add --data " + demo);
    }
}
