package waypost.core.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import waypost.core.domain.Domain;
import waypost.core.json.Json;

/** Seeded. {@code -Dwaypost.fuzz=N} multiplies the rounds. */
class CodeFuzzTest {
    private static final int ROUNDS = 6000 * Integer.getInteger("waypost.fuzz", 1);
    private static final Domain SHOP = new Domain("go.shop.example");
    private static final List<String> PIECES = List.of(
            "a",
            "B",
            "7",
            "Sale",
            "2026",
            "-",
            "_",
            ".",
            "/",
            "+",
            "@",
            "!",
            "(",
            ")",
            "~",
            "=",
            "é",
            "e\u0301",
            "İ",
            "ß",
            "Σ",
            "\u212a",
            "दि",
            "ली",
            "\u095b",
            "ज\u093c",
            "।",
            "漢",
            "😀",
            "❤\ufe0f",
            "\u200d",
            "\u202e",
            "\ud83d",
            "%",
            "%2F",
            "#",
            "?",
            " ",
            "\t",
            "\"",
            "'",
            "<",
            "\\",
            "ऐ".repeat(40));

    @Test
    void aCodeIsFoundAtItsAddressHoweverThatIsWritten() {
        List<Code> codes = codes();

        assertThat(codes).filteredOn(Code::isWide).hasSizeGreaterThan(ROUNDS / 10);
        for (Code code : codes) {
            String path = URI.create("https://go.shop.example/" + code.inUrl()).getPath();
            for (String tapped : List.of(
                    path,
                    path + ".",
                    path + ")।",
                    path + "/",
                    path + "?x",
                    Normalizer.normalize(path, Normalizer.Form.NFD))) {
                List<TapPath> readings = TapPath.readings(SHOP, tapped);
                assertThat(readings)
                        .as(tapped)
                        .contains(new TapPath(null, code))
                        .hasSizeLessThanOrEqualTo(4);
                // Only an address with a sender header comes first, and an import is refused where that exists.
                assertThat(readings.stream().filter(one -> one.sender() == null).findFirst())
                        .as(tapped)
                        .contains(new TapPath(null, code));
            }
        }
    }

    @Test
    void aKeySurvivesStorage() {
        for (Code code : codes()) {
            for (LinkKey key : List.of(new LinkKey(SHOP, code), new LinkKey(SHOP, code).asSpelled())) {
                assertThat(LinkKey.fromId(key.id())).isEqualTo(key).hasSameHashCodeAs(key);
                assertThat(LinkKey.fromId(key.id()).id()).isEqualTo(key.id());
                assertThat(Json.read(Json.write(key), LinkKey.class)).isEqualTo(key);
                assertThat(key.id()).doesNotContainPattern("[#%?\\s\"'<\\\\\\u202e]");
                assertThat(key.id().getBytes(UTF_8)).hasSizeLessThan(300);
            }
        }
    }

    @Test
    void theSharedDomainReadsOnlyPlainCodes() {
        for (int seed = 0; seed < ROUNDS; seed++) {
            String path = "/" + text(seed);
            List<TapPath> plain = TapPath.parse(path).stream().toList();

            assertThat(TapPath.readings(Domain.SHARED, path))
                    .isEqualTo(plain)
                    .noneMatch(reading -> reading.code().isWide());
            assertThat(TapPath.readings(SHOP, path)).containsAll(plain);
        }
    }

    private static List<Code> codes() {
        return IntStream.range(0, ROUNDS)
                .mapToObj(seed -> Code.parse(text(seed)))
                .flatMap(Optional::stream)
                .toList();
    }

    private static String text(int seed) {
        Random random = new Random(seed * 7919L);
        StringBuilder text = new StringBuilder();
        random.ints(1 + random.nextInt(5), 0, PIECES.size()).forEach(i -> text.append(PIECES.get(i)));
        return text.toString();
    }
}
