package waypost.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChartTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    private Chart chart(int columns) {
        PrintStream out = new PrintStream(printed, true, UTF_8);
        Optional<Screen> screen = Optional.of(new Screen(Map.of("COLUMNS", Integer.toString(columns))));
        return new Chart(new Terminal(InputStream.nullInputStream(), out, out, screen, screen));
    }

    @Test
    void oneClickAmongAMillionStillShows() {
        chart(30)
                .bars(List.of(
                        new Chart.Point("Pune", 1_000_000), new Chart.Point("Goa", 1), new Chart.Point("Leh", 0)));

        assertThat(printed.toString(UTF_8)).isEqualTo("""
                Pune  1,000,000  ████████████
                Goa           1  ▏
                Leh           0
                """);
    }

    @ParameterizedTest
    @ValueSource(ints = {32, 73, 74, 75, 168, 50_000})
    void aSeriesOfAnyLengthFitsTheTerminal(int length) {
        chart(80)
                .columns(
                        IntStream.range(0, length)
                                .mapToObj(i -> new Chart.Point("2027-01-31 19:00", i))
                                .toList(),
                        "hour");

        assertThat(printed.toString(UTF_8).lines())
                .hasSize(11)
                .allMatch(line -> line.length() <= 80)
                .first()
                .asString()
                .contains("█");
    }
}
