package waypost.manage.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreviousRangeTest {
    private static final ZoneId ZONE = ZoneId.of("Europe/London");

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "a week that has only begun, 03-09T00:00, 03-16T00:00, DAY, 03-11T10:05, 03-02T00:00, 03-04T10:15",
        "the last 7 days from midnight, 03-05T00:00, 03-11T00:10, DAY, 03-11T00:09:30, 02-26T00:00, 03-04T00:10",
        "7 days back from this moment, 03-04T10:05:30, 03-11T10:06, DAY, 03-11T10:05:30, 02-25T10:05, 03-04T10:05",
        "24 hours back from this moment, 03-10T10:05:30, 03-11T10:06, HOUR, 03-11T10:05:30, 03-09T10:05, 03-10T10:05",
        "this hour and the 23 before, 03-10T11:00, 03-11T10:06, HOUR, 03-11T10:05:30, 03-09T11:00, 03-10T10:06",
        "minutes that are yet to come, 03-11T09:00, 03-11T10:15, MINUTE, 03-11T10:00:05, 03-11T07:45, 03-11T08:46",
        "a week after the clocks changed, 03-30T00:00, 04-06T00:00, HOUR, 05-01T00:00, 03-23T00:00, 03-30T00:00",
        "a range in the future, 03-12T00:00, 03-13T00:00, DAY, 03-01T00:00, 03-11T00:00, 03-12T00:00"
    })
    void aRangeIsComparedWithItsLike(
            String name, String from, String to, Interval interval, String now, String earlierFrom, String earlierTo) {
        assertThat(PreviousRange.of(new Span(at(from), at(to)), at(from), interval, ZONE, at(now)))
                .isEqualTo(new Span(at(earlierFrom), at(earlierTo)));
    }

    private static Instant at(String time) {
        return LocalDateTime.parse("2026-" + time).atZone(ZONE).toInstant();
    }
}
