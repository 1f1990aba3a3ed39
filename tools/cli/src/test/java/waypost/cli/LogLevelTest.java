package waypost.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogLevelTest {
    private final List<String> warnings = new ArrayList<>();

    @Test
    void anUnknownLevelIsNamedAndHidesNoWarningsOfTheLog() {
        assertThat(LogLevel.of(Map.of("WAYPOST_LOG", "verbose"), warnings::add)).isEqualTo("warn");
        assertThat(warnings)
                .singleElement()
                .asString()
                .contains("WAYPOST_LOG takes error, warn, info or debug", "'verbose'");
    }

    @ParameterizedTest
    @CsvSource({"info, info", "' DEBUG ', debug", "off, off", "'', warn"})
    void aKnownOrEmptyLevelIsTakenInSilence(String given, String level) {
        assertThat(LogLevel.of(Map.of("WAYPOST_LOG", given), warnings::add)).isEqualTo(level);
        assertThat(warnings).isEmpty();
    }
}
