package waypost.bulk.sheet;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static waypost.bulk.sheet.Samples.textRow;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import waypost.core.http.Problem;
import waypost.core.json.Json;

/** Seeded. {@code -Dwaypost.fuzz=N} multiplies the rounds. */
class FuzzTest {
    private static final int ROUNDS = 300 * Integer.getInteger("waypost.fuzz", 1);
    private static final String[] PIECES = {
        ",", ";", "\t", "|", "\"", "\"\"", "\n", " ", "a", "7", "é", "श", "😀", "\\", "'", "<", "&", "-"
    };
    private static final String TEXT = "Title\ncustomer_id,name,phone\nC1,\"Rao, \"\"A\"\"\nsha\",0987\nC2,Zoë,+91\n";

    private static final String JSON = """
            {"version":"1.0","links":[{"customer_id":"C1","tags":["a",{"b":null}],"n":1.50},{"customer_id":"Zo\\u00eb","x":true}]}""";

    @Test
    void readsBackWhateverAnotherLibraryWrites() throws IOException {
        for (int seed = 0; seed < ROUNDS; seed++) {
            Random random = new Random(seed);
            List<List<String>> table = Stream.generate(() -> List.of(cell(random), cell(random), cell(random)))
                    .limit(1 + random.nextInt(8))
                    .toList();
            StringWriter text = new StringWriter();
            try (CsvWriter writer = CsvWriter.builder()
                    .fieldSeparator(",;\t|".charAt(random.nextInt(4)))
                    .lineDelimiter(List.of(LineDelimiter.LF, LineDelimiter.CR, LineDelimiter.CRLF)
                            .get(random.nextInt(3)))
                    .quoteStrategy(random.nextBoolean() ? QuoteStrategies.ALWAYS : QuoteStrategies.REQUIRED)
                    .build(text)) {
                writer.writeRecord("name", "customer_id", "note");
                table.forEach(writer::writeRecord);
            }
            List<Row> rows = Samples.rows(text.toString());

            assertThat(rows).as("seed %d", seed).extracting(Row::cells).isEqualTo(table);
            assertThat(rows).as("seed %d", seed).extracting(Row::fault).containsOnlyNulls();
        }
    }

    @Test
    void damagedTextGivesRowsOrAProblem() {
        assertThat(readable(random -> mutate(TEXT.getBytes(UTF_8), random))).isPositive();
    }

    @Test
    void readsBackJsonHoweverItIsWrappedAndWhateverItsObjectsLeaveOut() {
        List<String> wrappers = List.of(
                "[%s]",
                "{\"count\": 1, \"links\": [%s], \"cursor\": null}", "{\"shortUrls\": {\"data\": [%s], \"page\": {}}}");
        for (int seed = 0; seed < ROUNDS; seed++) {
            Random random = new Random(seed);
            List<Map<String, String>> objects = Stream.generate(() -> object(random))
                    .limit(1 + random.nextInt(8))
                    .toList();
            Stream<String> texts = objects.stream()
                    .map(Json::tree)
                    .map(tree -> random.nextBoolean() ? tree.toString() : tree.toPrettyString());
            String text = seed % 4 == wrappers.size()
                    ? texts.collect(Collectors.joining("\n"))
                    : wrappers.get(seed % 4).formatted(texts.collect(Collectors.joining(",")));

            Samples.Reading read = Samples.read(text.getBytes(random.nextBoolean() ? UTF_8 : UTF_16));

            assertThat(read.rows()).as("seed %d", seed).extracting(Row::fault).containsOnlyNulls();
            assertThat(read.rows())
                    .as("seed %d", seed)
                    .map(row -> IntStream.range(0, row.cells().size())
                            .filter(column -> !row.cells().get(column).isEmpty())
                            .boxed()
                            .collect(Collectors.toMap(read.columns()::get, row.cells()::get)))
                    .isEqualTo(objects);
        }
    }

    @Test
    void damagedJsonGivesRowsOrAProblem() {
        assertThat(readable(random -> mutate(JSON.getBytes(UTF_8), random))).isStrictlyBetween(0L, (long) ROUNDS);
    }

    @Test
    void jsonThatWasCutShortIsNeverTakenForAll() {
        for (int length = 3; length < JSON.length(); length++) {
            assertThat(read(JSON.substring(0, length).getBytes(UTF_8), length))
                    .as("%d characters", length)
                    .isEmpty();
        }
    }

    @Test
    void damagedXmlGivesRowsOrAProblem() {
        long readable = readable(random -> {
            Map<String, String> parts = new TreeMap<>(workbook());
            String name = List.copyOf(parts.keySet()).get(random.nextInt(parts.size()));
            String xml = parts.get(name);
            String[] values = {"", "-1", "99999999999", "XFD9", "1e999", "NaN", "s", "2", "../x"};
            List<MatchResult> spots = Pattern.compile("(?<==\")[^\"]*|(?<=>)[^<]+")
                    .matcher(xml)
                    .results()
                    .toList();
            MatchResult spot = spots.get(random.nextInt(spots.size()));
            parts.put(
                    name,
                    random.nextBoolean()
                            ? new String(mutate(xml.getBytes(UTF_8), random), UTF_8)
                            : xml.substring(0, spot.start())
                                    + values[random.nextInt(values.length)]
                                    + xml.substring(spot.end()));
            return Samples.zip(parts);
        });

        assertThat(readable).isStrictlyBetween(0L, (long) ROUNDS);
    }

    /** A checksum covers every value, so damage may be refused but never changes a row. */
    @Test
    void aDamagedArchiveIsNeverMisread() {
        for (byte[] archive : List.of(
                Samples.zip(workbook()), Samples.zip(Map.of("a.csv", TEXT)), Samples.gzip(TEXT.getBytes(UTF_8)))) {
            List<Row> expected = Samples.rows(archive);
            for (int seed = 0; seed < ROUNDS; seed++) {
                Random random = new Random(seed);
                byte[] damaged = archive.clone();
                damaged[random.nextInt(4, damaged.length)] ^= (byte) (1 << random.nextInt(8));

                assertThat(read(damaged, seed).orElse(expected))
                        .as("seed %d", seed)
                        .isEqualTo(expected);
            }
        }
    }

    private static Map<String, String> workbook() {
        return Samples.workbook(
                "<si><t>C1</t></si>",
                textRow("customer_id", "joined", "phone")
                        + "<row r=\"2\"><c r=\"A2\" t=\"s\"><v>0</v></c><c r=\"B2\" s=\"2\"><v>45366.5</v></c><c s=\"3\"><v>987</v></c></row>");
    }

    private static long readable(Function<Random, byte[]> files) {
        return IntStream.range(0, ROUNDS)
                .filter(seed -> read(files.apply(new Random(seed)), seed).isPresent())
                .count();
    }

    private static Optional<List<Row>> read(byte[] file, int seed) {
        try {
            return Optional.of(Samples.rows(file));
        } catch (Problem refused) {
            return Optional.empty();
        } catch (RuntimeException crash) {
            throw new AssertionError("seed " + seed, crash);
        }
    }

    private static byte[] mutate(byte[] original, Random random) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int rarity = 2 + random.nextInt(3 * original.length);
        for (byte b : original) {
            switch (random.nextInt(rarity)) {
                case 0 -> out.writeBytes(PIECES[random.nextInt(PIECES.length)].getBytes(UTF_8));
                case 1 -> out.write(random.nextInt(256));
                case 2 -> out.writeBytes(new byte[random.nextInt(3)]);
                default -> out.write(b);
            }
        }
        return out.toByteArray();
    }

    private static Map<String, String> object(Random random) {
        return Stream.of("customer_id", "name", "note", "links")
                .filter(name -> name.equals("customer_id") || random.nextBoolean())
                .collect(Collectors.toMap(name -> name, _ -> cell(random)));
    }

    private static String cell(Random random) {
        return random.ints(random.nextInt(6), 0, PIECES.length)
                .mapToObj(i -> PIECES[i])
                .collect(Collectors.joining("", "x", "y"));
    }
}
