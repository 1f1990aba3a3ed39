package waypost.bulk.sheet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static waypost.bulk.sheet.Samples.rows;
import static waypost.bulk.sheet.Samples.textRow;
import static waypost.bulk.sheet.Samples.workbook;
import static waypost.bulk.sheet.Samples.zip;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.http.Problem;
import waypost.core.storage.StorageException;
import waypost.kit.SharedData;
import waypost.management.job.Finding;

class WorkbookTest {
    private static final String HEADER = textRow("customer_id", "value");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <c r="B2"><v>919876543210</v></c>                       | 919876543210
            <c r="B2"><v>9.1987654321E+11</v></c>                   | 919876543210
            <c r="B2" s="3"><v>9876543210</v></c>                   | 09876543210
            <c r="B2"><v>0.30000000000000004</v></c>                | 0.3
            <c r="B2" s="1"><v>45366</v></c>                        | 2024-03-15
            <c r="B2" s="2"><v>45366.791666666664</v></c>           | 2024-03-15T19:00:00
            <c r="B2" t="b"><v>1</v></c>                            | TRUE
            <c r="B2" t="str"><f>A1</f><v>a&amp;b_x0021_</v></c>    | a&b!
            <c r="B2" t="e"><v>#N/A</v></c>                         | #N/A
            <c r="B2" t="s"><v>1</v></c>                            | 東京 tower
            """)
    void aCellReadsAsItsOwnerMeantIt(String cell, String value) {
        String strings = "<si><t/></si><si><r><t>東京</t></r><r><t> tower</t></r><rPh><t>トウキョウ</t></rPh></si>";

        assertThat(rows(zip(workbook(strings, HEADER + "<row r=\"2\">" + cell + "</row>"))))
                .containsExactly(new Row(2, List.of("", value), null));
    }

    @Test
    void aNumberLongerThanExcelKeepsIsAnError() {
        assertThat(rows(zip(workbook("", HEADER + "<row><c><v>4111111111111110</v></c></row>")))
                        .getFirst()
                        .fault())
                .contains("ruined");
    }

    @Test
    void datesFollowTheWorkbooksCalendar() {
        Map<String, String> parts = workbook("", HEADER + "<row><c s=\"1\"><v>43904</v></c></row>");
        parts.computeIfPresent(
                "xl/workbook.xml", (_, xml) -> xml.replace("<workbookPr/>", "<workbookPr date1904=\"1\"/>"));

        assertThat(rows(zip(parts)).getFirst().cells()).startsWith("2024-03-15");
    }

    @Test
    void findsTheSheetThatHasTheColumns() {
        assertThat(rows(zip(workbook("", textRow("Notes") + textRow("none"), "", HEADER + textRow("C1", "x"))))
                        .getFirst()
                        .cells())
                .containsExactly("C1", "x");
    }

    @Test
    void twoSheetsOfRowsAreRefusedUntilOneIsNamed() {
        byte[] file = zip(workbook("", HEADER + textRow("C1"), HEADER + textRow("C2")));

        assertThatThrownBy(() -> rows(file)).hasMessageContaining("[Tab1, Tab2]");
        assertThat(rows(file, new Upload.Hints(null, "tab2")).getFirst().cells())
                .startsWith("C2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UTF-8      | '\ufeff'
            UTF-16     | <?xml version="1.0" encoding="UTF-16"?>
            ISO-8859-1 | <?xml version="1.0" encoding="ISO-8859-1"?>
            """)
    void aPartIsReadInTheEncodingThatItStates(Charset charset, String start) {
        Map<String, String> parts = workbook("", HEADER + textRow("C1", "Zoë"));
        parts.replaceAll((_, xml) -> start + xml);

        assertThat(rows(zip(parts, charset)).getFirst().cells()).containsExactly("C1", "Zoë");
    }

    @Test
    void aPartThatIsNotInItsEncodingIsRefused() {
        byte[] file = zip(workbook("", HEADER + textRow("C1", "Zoë")), ISO_8859_1);

        assertThatThrownBy(() -> rows(file)).isInstanceOf(Problem.class).hasMessageContaining("UTF-8");
    }

    @Test
    void aNamedSheetOfOneRowIsNotAskedForAgain() {
        Upload.Hints named = new Upload.Hints(null, "Tab1");

        assertThatThrownBy(() -> rows(zip(workbook("", HEADER)), named)).hasMessageContaining("no rows below a header");
        assertThatThrownBy(() -> rows(zip(workbook("", textRow("Asha", "09876543210"))), named))
                .hasMessageContaining("no header");
        assertThatThrownBy(() -> rows(zip(workbook("", HEADER)), new Upload.Hints(null, "List")))
                .hasMessageContaining("no sheet called “List”");
    }

    @Test
    void hiddenRowsAreReadAndCounted() {
        String hidden = "<row hidden=\"1\">";
        String sheet = textRow("Title").replace("<row>", hidden)
                + HEADER
                + (textRow("C1", "x") + textRow("C2", "y").replace("<row>", hidden) + hidden + "</row>").repeat(120);

        Samples.Reading read = Samples.read(zip(workbook("", sheet)));

        assertThat(read.rows()).hasSize(240);
        assertThat(read.findings()).isEqualTo(Map.of(Finding.HIDDEN_ROW, 120L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            xl/sharedStrings.xml | <c t="s"><v>0</v></c>
            xl/styles.xml        | <c s="1"><v>45366</v></c>
            """)
    void anAbsentPartMattersOnlyIfACellNeedsIt(String part, String cell) {
        Map<String, String> unused = workbook("<si><t>C1</t></si>", HEADER + textRow("C1", "x"));
        Map<String, String> used = workbook("<si><t>C1</t></si>", HEADER + "<row>" + cell + "</row>");
        unused.remove(part);
        used.remove(part);

        assertThat(rows(zip(unused))).hasSize(1);
        assertThatThrownBy(() -> rows(zip(used))).hasMessageContaining("missing");
    }

    @Test
    void anAbsentSheetIsSaidToBeMissing() {
        Map<String, String> parts = workbook("", "", HEADER + textRow("C1", "x"));
        parts.remove("xl/sheet1.xml");

        assertThat(Samples.read(zip(parts)).findings()).isEqualTo(Map.of(Finding.MISSING_SHEET, 1L));
    }

    @ParameterizedTest
    @CsvSource({"Pfand_from_windows_phone.xlsx, Summe", "implicit_coordinates.xlsx, Test"})
    void readsWhatOtherProgramsWrite(String name, String column) throws IOException {
        Samples.Reading read = Samples.read(Files.readAllBytes(SharedData.file("workbooks/" + name)));

        assertThat(read.columns()).contains(column);
        assertThat(read.rows()).isNotEmpty().extracting(Row::fault).containsOnlyNulls();
    }

    /** The disk fills up at the copy of the zip, or at one of the two files of its shared texts. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aFullDiskIsNotBlamedOnTheFile(int failingFile) {
        byte[] file = zip(workbook("<si><t>C1</t></si>", HEADER + textRow("C1", "x")));
        AtomicInteger opened = new AtomicInteger();
        OutputStream full = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        Scratch.Disk disk = path -> opened.incrementAndGet() == failingFile ? full : Files.newOutputStream(path);

        try (Upload upload = new Upload(() -> new ByteArrayInputStream(file), file.length, Upload.Hints.NONE, disk)) {
            assertThatThrownBy(() -> upload.read(_ -> true)).isInstanceOf(StorageException.class);
        }
    }

    @Test
    void readsAnyNumberOfAmpersands() {
        assertThat(rows(zip(workbook(
                        "", HEADER + textRow("C1", "&amp;".repeat(60)).repeat(2000)))))
                .hasSize(2000);
    }

    @Test
    void oneTextInEveryCellCannotInflateTheFile() {
        String sheet = HEADER + "<row><c t=\"s\"><v>0</v></c></row>".repeat(2000);

        assertThatThrownBy(() -> rows(zip(workbook("<si><t>" + "x".repeat(60_000) + "</t></si>", sheet))))
                .hasMessageContaining("200 times its size");
    }

    @Test
    void aPartThatUnpacksWithoutEndIsRefused() {
        byte[] bomb = zip(workbook(" ".repeat(65 << 20), HEADER));
        assertThatThrownBy(() -> rows(bomb)).hasMessageContaining("200 times its size");

        // In the directory, a part's size lies 22 bytes before its name.
        int name = new String(bomb, US_ASCII).lastIndexOf("xl/sharedStrings.xml");
        Arrays.fill(bomb, name - 20, name - 18, (byte) 0);
        assertThatThrownBy(() -> rows(bomb)).hasMessageContaining("200 times its size");
    }

    @Test
    void aHugeTagIsRefused() {
        assertThatThrownBy(() -> rows(zip(workbook("", "<row x=\"" + "x".repeat(2 << 20) + "\"/>"))))
                .hasMessageContaining("over 1 MB");
    }

    @Test
    void loadsNoEntity(@TempDir Path folder) throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "secret");
        Map<String, String> parts = workbook("", HEADER + textRow("C1", "&x;"));
        parts.computeIfPresent(
                "xl/sheet1.xml",
                (_, xml) -> "<!DOCTYPE worksheet [<!ENTITY x SYSTEM \"" + secret.toUri() + "\">]>" + xml);

        assertThatThrownBy(() -> rows(zip(parts))).isInstanceOf(Problem.class).hasMessageContaining("not a workbook's");
    }
}
