package waypost.bulk.sheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static waypost.bulk.sheet.Samples.textRow;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import waypost.management.job.Finding;

/** Column B holds the destinations. */
class HyperlinksTest {
    @Test
    void onlyTheDestinationsReadAsTheirLinks() {
        Samples.Reading read = read(
                textRow("a@shop.example", "Open")
                        + textRow("b@shop.example", "Open")
                        + textRow("c", "Open")
                        + textRow("d", "Goa"),
                """
                <hyperlink ref="B3:B4" r:id="b" location="top"/><hyperlink ref="A2" r:id="m"/>
                <hyperlink ref="B2" r:id="a"/><hyperlink ref="B1" r:id="a"/><hyperlink ref="B5" location="Tab2!A1"/>""",
                relation("m", "mailto:a@shop.example")
                        + relation("a", "https://shop.example/a")
                        + relation("b", "https://shop.example/b"));

        assertThat(read.rows())
                .extracting(Row::cells)
                .containsExactly(
                        List.of("a@shop.example", "https://shop.example/a"),
                        List.of("b@shop.example", "https://shop.example/b#top"),
                        List.of("c", "https://shop.example/b#top"),
                        List.of("d", "Goa"));
    }

    @Test
    void aCellThatShowsAnAddressKeepsItAndAnotherLinkIsCounted() {
        Samples.Reading read = read(
                textRow("a", "https://shop.example/new") + textRow("b", "https://shop.example"),
                "<hyperlink ref=\"B2\" r:id=\"a\"/><hyperlink ref=\"B3\" r:id=\"b\"/>",
                relation("a", "https://shop.example/old") + relation("b", "https://shop.example/"));

        assertThat(read.rows().getFirst().cells()).endsWith("https://shop.example/new");
        assertThat(read.findings()).containsExactly(entry(Finding.LINK_DIFFERS, 1L));
    }

    @Test
    void aFormulaIsWorkedOutFromItsRowOrIsThatRowsError() {
        String rows = formulaRow("C1", "<f>HYPERLINK(\"https://shop.example/a,b\",\"Open\")</f>")
                + formulaRow(
                        "C2", "<f t=\"shared\" si=\"0\">HYPERLINK(\"https://shop.example/?c=\" &amp; $A3,\"Open\")</f>")
                + formulaRow("C3", "<f t=\"shared\" si=\"0\"/>")
                + formulaRow("C4", "<f>HYPERLINK(\"https://shop.example/\"&amp;LOWER(A5),\"Open\")</f>")
                + formulaRow("C5", "<f>HYPERLINK(\"https://shop.example/\"&amp;A2,\"Open\")</f>");

        List<Row> read = read(rows, "", "").rows();

        assertThat(read.subList(0, 3))
                .extracting(row -> row.cells().get(1))
                .containsExactly(
                        "https://shop.example/a,b", "https://shop.example/?c=C2", "https://shop.example/?c=C3");
        assertThat(read.subList(3, 5)).allSatisfy(row -> assertThat(row.fault()).contains("formula"));
    }

    @Test
    void everyRowOfALongSheetHasItsOwnLink() {
        List<Integer> numbers = IntStream.range(2, 3000).boxed().toList();

        Samples.Reading read = read(
                textRow("C1", "Open").repeat(numbers.size()),
                numbers.stream()
                        .map(n -> "<hyperlink ref=\"B%d\" r:id=\"r%d\"/>".formatted(n, n))
                        .collect(Collectors.joining()),
                numbers.reversed().stream()
                        .map(n -> relation("r" + n, "https://shop.example/" + n))
                        .collect(Collectors.joining()));

        assertThat(read.rows())
                .hasSameSizeAs(numbers)
                .allSatisfy(row -> assertThat(row.cells()).endsWith("https://shop.example/" + row.number()));
    }

    private static String formulaRow(String id, String formula) {
        return textRow(id).replace("</row>", "<c t=\"str\">" + formula + "<v>Open</v></c></row>");
    }

    private static String relation(String id, String target) {
        return "<Relationship Id=\"%s\" Type=\"x/hyperlink\" Target=\"%s\"/>".formatted(id, target);
    }

    private static Samples.Reading read(String rows, String links, String relations) {
        Map<String, String> parts = Samples.workbook("", "");
        parts.put(
                "xl/sheet1.xml",
                "<worksheet xmlns:r=\"r\"><sheetData>%s</sheetData><hyperlinks>%s</hyperlinks></worksheet>"
                        .formatted(textRow("customer", "destination") + rows, links));
        parts.put("xl/_rels/sheet1.xml.rels", "<Relationships>" + relations + "</Relationships>");
        return Samples.read(Samples.zip(parts), sheet -> sheet.followLinks(1));
    }
}
