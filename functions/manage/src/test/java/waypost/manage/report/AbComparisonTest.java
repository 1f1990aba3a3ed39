package waypost.manage.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.LinkedHashMap;
import java.util.Random;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.clicks.warehouse.RateCounts.Count;

class AbComparisonTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0/0 0/0                     |   | Fewer than two variants have recipients
            5/10 0/0                    |   | Fewer than two variants have recipients
            0/500 0/500                 |   | Nobody has tapped
            10/100 20/200               |   | “a” and “b” are level, at 10.0%
            3/3 0/3                     |   | “a” is ahead, with a click rate of 100.0% against 0.0% for “b”
            100/1000 120/1000           |   | “b” is ahead, with a click rate of 12.0% against 10.0% for “a”
            100/1000 130/1000           | b | “b” wins, with a click rate of 13.0% against 10.0% for “a”
            100/1000 130/1000 50/1000   |   | could be chance
            100/1000 150/1000 50/1000   | b | “b” wins
            500/1000 100/1000 0/2       |   | against 0.0% for “c”
            0/1000000 300/1000000       | b | 0.030% against 0.000%
            """)
    void theVerdictSaysWhetherALeadCouldBeChance(String tappedOfRecipients, String winner, String words) {
        SequencedMap<String, Count> counts = new LinkedHashMap<>();
        for (String variant : tappedOfRecipients.split(" ")) {
            counts.put(Character.toString('a' + counts.size()), count(variant));
        }

        AbComparison test = AbComparison.of(counts);

        assertThat(test.winner()).isEqualTo(winner);
        assertThat(test.verdict()).contains(words);
        assertThat(test.verdict().startsWith("There is no winner yet.")).isEqualTo(winner == null);
    }

    @ParameterizedTest
    @CsvSource({"2, 20", "2, 2000", "3, 2000", "10, 500"})
    void equalVariantsGetAWinnerAtMostOnceInTwenty(int variants, int recipients) {
        Random random = new Random(1);
        long winners = IntStream.range(0, 1000)
                .filter(_ -> {
                    SequencedMap<String, Count> counts = new LinkedHashMap<>();
                    for (int i = 0; i < variants; i++) {
                        long tapped = random.doubles(recipients)
                                .filter(draw -> draw < 0.2)
                                .count();
                        counts.put("v" + i, new Count(recipients, tapped, tapped));
                    }
                    return AbComparison.of(counts).winner() != null;
                })
                .count();

        // Two standard errors of slack.
        assertThat(winners).isLessThan(64);
    }

    /** Sums of the hypergeometric distribution, worked out in whole numbers. */
    @ParameterizedTest
    @CsvSource({
        "3/4, 1/4, 0.242857",
        "5/5, 0/5, 0.00396825",
        "130/1000, 100/1000, 0.0209523",
        "9/30, 400/3000, 0.0142314",
        "1/1, 0/50, 0.0196078"
    })
    void theChanceOfALeadIsFishers(String leader, String other, double chance) {
        assertThat(Proportions.chanceOfLead(count(leader), count(other))).isCloseTo(chance, withinPercentage(0.01));
    }

    @Test
    void anIntervalIsWilsons() {
        assertThat(Proportions.interval(count("81/263")).low()).isCloseTo(0.2553, within(0.0001));
        assertThat(Proportions.interval(count("81/263")).high()).isCloseTo(0.3662, within(0.0001));
        assertThat(Proportions.interval(count("0/20")).low()).isZero();
        assertThat(Proportions.interval(count("0/20")).high()).isCloseTo(0.1611, within(0.0001));
        assertThat(Proportions.interval(count("20/20")).high()).isCloseTo(1, within(1e-12));
        assertThat(Proportions.interval(count("0/0"))).isNull();
    }

    private static Count count(String tappedOfRecipients) {
        String[] parts = tappedOfRecipients.split("/");
        return new Count(Long.parseLong(parts[1]), Long.parseLong(parts[0]), 0);
    }
}
