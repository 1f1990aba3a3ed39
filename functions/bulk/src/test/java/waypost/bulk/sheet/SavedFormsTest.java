package waypost.bulk.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;
import static waypost.bulk.sheet.Samples.rows;
import static waypost.bulk.sheet.Samples.textRow;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.http.Problem;
import waypost.core.storage.StorageException;

/** One table, saved in the ways that people save it, and the faults that must not pass in silence. */
class SavedFormsTest {
    private static final List<List<String>> TABLE = List.of(
            List.of("C1", "José Müller", "09876543210"),
            List.of("C2", "Rao, Asha", "+919876543210"),
            List.of("C3", "Li \"Lee\" O’Neil", ""));
    private static final String CLEAN = """
            customer_id,name,phone
            C1,José Müller,09876543210
            C2,"Rao, Asha",+919876543210
            C3,"Li ""Lee"" O’Neil",
            """;

    static Stream<Named<byte[]>> forms() {
        String tabs = separatedBy("\t");
        return Stream.of(
                form("clean", CLEAN),
                form("semicolons", separatedBy(";")),
                form("semicolons, commas unquoted", separatedBy(";").replace("\"Rao, Asha\"", "Rao, Asha")),
                form("tabs", tabs),
                form("bars", separatedBy("|")),
                form("space after the comma", separatedBy(", ")),
                form("byte-order mark", "\ufeff" + CLEAN.replace("customer_id", "\"customer_id\"")),
                form("CRLF", CLEAN.replace("\n", "\r\n")),
                form("CR", CLEAN.replace("\n", "\r")),
                form("no last line end", CLEAN.strip()),
                form("blank rows", "\n" + CLEAN.replace("\nC2", "\n\n,,\n  \nC2") + ",,\n\n"),
                form("title", "Diwali list\nExported:,2026-10-01\n\n" + CLEAN),
                form("title that names a column", "Sorted by:,Customer ID,\n" + CLEAN),
                form("sep line", "sep=;\n" + separatedBy(";")),
                form("header in words", CLEAN.replace("customer_id", " Customer ID ")),
                form("every row ends with a comma", CLEAN.replace("\n", ",\n")),
                form("every row but the header does", CLEAN.replace("\n", ",\n").replaceFirst(",\n", "\n")),
                form("empty last cell left out", CLEAN.replace("Neil\",", "Neil\"")),
                form("zero guarded by a formula", CLEAN.replace("09876543210", "=\"09876543210\"")),
                form("pasted blanks", CLEAN.replace("C1", "\u200bC1\u00a0")),
                form("stray NUL", CLEAN.replace("phone", "phone\0")),
                form("end-of-file mark", CLEAN + "\u001a"),
                encoded("\ufeff" + tabs, "UTF-16LE"),
                encoded("\ufeff" + CLEAN, "UTF-16BE"),
                encoded(CLEAN, "UTF-16LE"),
                encoded("\ufeff" + CLEAN, "UTF-32LE"),
                encoded(CLEAN, "windows-1252"),
                named("gzip", Samples.gzip(CLEAN.getBytes(UTF_8))),
                named("zip", Samples.zip(Map.of("list.csv", CLEAN, "__MACOSX/._list.csv", "x"))),
                named(
                        "xlsx",
                        Samples.zip(Samples.workbook(
                                "",
                                textRow("Diwali list")
                                        + textRow("Customer ID", "name", "phone")
                                        + TABLE.stream()
                                                .map(row -> textRow(row.toArray(String[]::new)))
                                                .collect(Collectors.joining())))));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void everyFormGivesTheSameRows(byte[] file) {
        List<Row> rows = rows(file);

        assertThat(rows).extracting(Row::cells).isEqualTo(TABLE);
        assertThat(rows).extracting(Row::fault).containsOnlyNulls();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '\'', textBlock = """
            C9,Rao, Asha,0987  ~ more cells
            C9,Rao, Asha,      ~ more cells
            C9,Al,9.19877E+11  ~ phone: a spreadsheet has ruined the number 9.19877E+11
            C9,Al,"9,19877E+11"~ ruined
            C9,"Al,0987        ~ not closed
            C9,"Big" Al,0987   ~ not closed
            customer_id,name,phone ~ repeats the header
            Total,,3           ~ total
            Exported by CRM    ~ 1 cell
            """)
    void aBadRowGetsItsErrorAndTheRestGoOn(String line, String fault) {
        List<Row> rows = rows(CLEAN.replace("\nC2", "\n" + line + "\nC2"));

        assertThat(rows.get(1).number()).isEqualTo(3);
        assertThat(rows.remove(1).fault()).contains(fault);
        assertThat(rows).extracting(Row::cells).isEqualTo(TABLE);
    }

    @Test
    void anOverlongRowCostsOnlyItself() {
        List<Row> rows = rows(CLEAN.replace("\nC2", "\nC9," + "x".repeat(300_000) + ",1\nC2"));

        assertThat(rows.remove(1).fault()).contains("65,536 characters");
        assertThat(rows).extracting(Row::cells).isEqualTo(TABLE);
    }

    @Test
    void aCellMaySpanLinesAndRowsAreNumberedAsInASpreadsheet() {
        assertThat(rows("Title\r\n\r\ncustomer_id,address\r\nC1,\"1 Hill Rd\r\nPune\"\r\nC2,Goa\r\n"))
                .containsExactly(
                        new Row(4, List.of("C1", "1 Hill Rd\nPune"), null), new Row(5, List.of("C2", "Goa"), null));
    }

    @Test
    void anAccentInTheLastRowDecidesTheEncoding() {
        String text = "customer_id,name\n" + "C1,Al\n".repeat(30_000) + "C2,Zoë\n";

        assertThat(rows(text.getBytes(Charset.forName("windows-1252")))
                        .getLast()
                        .cells())
                .containsExactly("C2", "Zoë");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Zoë", "Nuñez", "O’Neil", "Søren Åberg", "Conceição", "€5", "Þórður"})
    void aFewAccentsAreEnoughInAFileOfAnyLength(String name) {
        for (String encoding : List.of("UTF-8", "windows-1252")) {
            for (String above : List.of("", "C1,Al\n".repeat(5000), ("C1," + name + "\n").repeat(5000))) {
                for (String lineEnd : List.of("", "\r\n")) {
                    byte[] file =
                            ("customer_id,name\n" + above + "C2," + name + lineEnd).getBytes(Charset.forName(encoding));

                    assertThat(rows(file).getLast().cells()).as(encoding).containsExactly("C2", name);
                }
            }
        }
    }

    @Test
    void plainTextIsSaidToBeUtf8() {
        byte[] file = "customer_id,name\nC1,Al\n".getBytes(UTF_8);

        try (Upload upload = new Upload(() -> new ByteArrayInputStream(file), file.length, Upload.Hints.NONE)) {
            assertThat(upload.read(_ -> true).description()).startsWith("UTF-8 text");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "windows-1251, Анна Иванова",
        "Shift_JIS, 山田太郎",
        "GBK, 王小明",
        "x-MacRoman, José Müller",
        "IBM850, José Müller"
    })
    void anotherCodePageIsReadOnceItIsNamed(String encoding, String name) {
        byte[] file = ("customer_id,name\nC1," + name).getBytes(Charset.forName(encoding));

        assertThat(rows(file, new Upload.Hints(Charset.forName(encoding), null))
                        .getFirst()
                        .cells())
                .containsExactly("C1", name);
    }

    @ParameterizedTest
    @CsvSource({"windows-1251, Анна Иванова", "Shift_JIS, やまだ たろう さんと さとう はなこ さん", "GBK, 北京市中国人民大学的王小明和李大中"})
    void anotherCodePageThatIcuRecognisesIsRefused(String encoding, String name) {
        byte[] file = ("customer_id,name\nC1," + name).getBytes(Charset.forName(encoding));

        assertThatThrownBy(() -> rows(file)).hasMessageContaining("name its encoding");
    }

    @Test
    void aBrokenCharacterIsItsRowsError() {
        byte[] file = "customer_id,name\nC1,आशा कुमारी शर्मा\nC2,A?\n".getBytes(UTF_8);
        file[file.length - 2] = (byte) 0xe0;

        assertThat(rows(file))
                .extracting(Row::fault)
                .satisfiesExactly(
                        first -> assertThat(first).isNull(),
                        second -> assertThat(second).contains("name: a character is damaged"));
    }

    @Test
    void aByteOrderMarkOutweighsAnyDamage() {
        byte[] file = "\ufeffcustomer_id,name\nC1,José\nC2,Zo?\n".getBytes(UTF_8);
        file[file.length - 2] = (byte) 0xeb;

        assertThat(rows(file))
                .satisfiesExactly(
                        first -> assertThat(first.cells()).containsExactly("C1", "José"),
                        second -> assertThat(second.fault()).contains("name: a character is damaged"));
    }

    static Stream<Object[]> refused() {
        byte[] packed = Samples.gzip(CLEAN.repeat(50).getBytes(UTF_8));
        return Stream.of(
                new Object[] {new byte[0], "no rows"},
                new Object[] {"customer_id,name\n\n".getBytes(UTF_8), "no rows"},
                new Object[] {Arrays.copyOf(packed, packed.length - 9), "cut short"},
                new Object[] {HexFormat.of().parseHex("d0cf11e0a1b11ae1"), ".xls"},
                new Object[] {"%PDF-1.7".getBytes(UTF_8), "PDF"},
                new Object[] {Samples.zip(Map.of("a.csv", CLEAN, "b.csv", CLEAN)), "one CSV file"},
                new Object[] {Samples.gzip(new byte[1 << 20], 70), "200 times its size"});
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("refused")
    void aFileThatIsWrongAsAWholeIsRefused(byte[] file, String cause) {
        assertThatThrownBy(() -> rows(file)).isInstanceOf(Problem.class).hasMessageContaining(cause);
    }

    @Test
    void aLargeBombIsRefusedNearItsStart() {
        byte[] member = Samples.gzip(new byte[1 << 20]);
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        IntStream.range(0, 10_000).forEach(_ -> bomb.writeBytes(member));
        AtomicLong read = new AtomicLong();
        Supplier<InputStream> content =
                () -> new Metered(new ByteArrayInputStream(bomb.toByteArray()), read::addAndGet);

        assertThatThrownBy(() -> new Upload(content, bomb.size(), Upload.Hints.NONE).read(_ -> true))
                .hasMessageContaining("200 times");
        assertThat(read.get()).isLessThan(bomb.size() / 10);
    }

    @Test
    void aFailureOfStorageIsNotBlamedOnTheFile() {
        InputStream failing = new InputStream() {
            @Override
            public int read() throws IOException {
                throw new IOException("connection reset");
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return read();
            }
        };

        assertThatThrownBy(() -> new Upload(() -> failing, 100, Upload.Hints.NONE).read(_ -> true))
                .isInstanceOf(StorageException.class);
    }

    private static String separatedBy(String separator) {
        return CLEAN.replaceAll(",(?! )", separator);
    }

    private static Named<byte[]> form(String name, String text) {
        return named(name, text.getBytes(UTF_8));
    }

    private static Named<byte[]> encoded(String text, String encoding) {
        return named(encoding, text.getBytes(Charset.forName(encoding)));
    }
}
