package waypost.core.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DateTimeException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    @Test
    void readsATimeWithItsOffset() {
        assertThat(Times.parse("2026-04-30T10:20:30.25+05:30")).isEqualTo("2026-04-30T04:50:30.250Z");
        assertThat(Times.parse("2026-04-30T10:20:30.25Z")).isEqualTo("2026-04-30T10:20:30.250Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2024-02-29T23:59:59Z", "0000-01-01T00:00:00Z", "9999-12-31T23:59:59.999999999Z"})
    void readsAStoredTimeBack(String text) {
        assertThat(Times.parse(text)).hasToString(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-02-29T00:00:00Z",
                "2026-04-30T10:20:30",
                "0000-01-01T00:00:00+05:30",
                "9999-12-31T23:59:59-01:00"
            })
    void refusesATimeThatDoesNotExistHasNoOffsetOrCannotBeStored(String text) {
        assertThatThrownBy(() -> Times.parse(text)).isInstanceOf(DateTimeException.class);
    }
}
