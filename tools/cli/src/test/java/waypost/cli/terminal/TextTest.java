package waypost.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.core.json.Json;

class TextTest {
    @Test
    void noControlSurvivesAndJsonKeepsItsMeaning() {
        String all = IntStream.range(0, 0x2100).mapToObj(Character::toString).collect(Collectors.joining());

        assertThat(Text.safe(all).chars())
                .noneMatch(c -> Character.isISOControl(c) || c == 0x202E || c == 0x2028 || c == 0x2067);
        assertThat(Json.read(Text.safe(Json.write(all)), String.class)).isEqualTo(all);
    }

    @Test
    void joinersOfScriptsAndEmojiStay() {
        String text = "क्\u200Dष 👩\u200D💻";

        assertThat(Text.safe(text)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({"sale, 4", "夏のセール, 10", "e\u0301, 1", "🎉, 2"})
    void widthIsInColumns(String text, int columns) {
        assertThat(Text.width(text)).isEqualTo(columns);
    }

    @ParameterizedTest
    @CsvSource({"summer, 6, summer", "summer, 5, summ…", "夏のセール, 6, 夏の…", "🎉🎉🎉, 4, 🎉…", "ae\u0301io, 3, ae\u0301…"})
    void aCutNeverSplitsACharacter(String text, int columns, String cut) {
        assertThat(Text.cut(text, columns)).isEqualTo(cut);
    }
}
