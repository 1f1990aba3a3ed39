package waypost.core.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class TimesTest {
    private static final List<String> SAMPLES = List.of(
            "2024-02-29T23:59:59Z",
            "2026-12-31T00:00:00.5Z",
            "0000-01-01T19:30:10.123456789Z",
            "2026-04-30T10:20:30+05:30");

    @Test
    void readsATimeWithItsOffset() {
        assertThat(Times.parse("2026-04-30T10:20:30.25+05:30")).isEqualTo("2026-04-30T04:50:30.250Z");
        assertThat(Times.parse("2026-04-30T10:20:30.25Z")).isEqualTo("2026-04-30T10:20:30.250Z");
    }

    @Test
    void agreesWithTheJdkOnTimesWithACharacterChangedAddedOrRemoved() {
        for (String sample : SAMPLES) {
            for (int at = 0; at < sample.length(); at++) {
                for (String put : List.of("", "0", "1", "3", "6", "9", "00", "-", ":", ".", "Z", " ", "\u0663")) {
                    String text = sample.substring(0, at) + put + sample.substring(at + 1);

                    assertThat(attempt(() -> Times.parse(text)))
                            .as(text)
                            .isEqualTo(attempt(() -> OffsetDateTime.parse(text).toInstant()));
                }
            }
        }
    }

    private static Optional<Instant> attempt(Supplier<Instant> parse) {
        try {
            return Optional.of(parse.get());
        } catch (DateTimeException _) {
            return Optional.empty();
        }
    }
}
