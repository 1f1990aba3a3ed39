package waypost.management.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvOutputTest {
    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "@SUM(A1)", "+cmd|x", "-2+3", "\t=1", " =1", "-", "'=1"})
    void aFormulaStaysTextAndCanBeRestored(String cell) {
        assertThat(written(cell)).isEqualTo("'" + cell + "\n");
        assertThat(Formulas.restore("'" + cell)).isEqualTo(cell);
    }

    @ParameterizedTest
    @ValueSource(strings = {"09876543210", "+919876543210", "-12.5", "a=b", "'quoted'", "'+91", "नमस्ते"})
    void numbersAndPlainTextAreUnchanged(String cell) {
        assertThat(written(cell)).isEqualTo(cell + "\n");
        assertThat(Formulas.restore(cell)).isEqualTo(cell);
    }

    @Test
    void quotesWhatWouldBreakARow() {
        assertThat(written("a,b", "say \"hi\"", "two\nlines", null, 7))
                .isEqualTo("\"a,b\",\"say \"\"hi\"\"\",\"two\nlines\",,7\n");
    }

    private static String written(Object... cells) {
        return new String(CsvOutput.bytes(List.of(Arrays.asList(cells))), UTF_8);
    }
}
