package waypost.system.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.kit.SharedData;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** Every customer of a file gets a link, nothing else does, and the job says what it guessed or passed over. */
class FileReadingTest {
    private static final Waypost waypost = Waypost.shared();

    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());
    private final String plainJobs = "/v1/campaigns/"
            + brand.post("/v1/campaigns", Map.of("name", "Plain", "destination", "https://shop.example/sale"))
                    .text("id")
            + "/jobs";

    @Test
    void neitherATitleNorAFooterGetsALink() {
        Answer job =
                uploads.run(plainJobs, Map.of(), "Diwali list\nPhone\n09876543210\n09876543211\nTotal: 2 customers\n");

        assertThat(job.number("created")).isEqualTo(2);
        assertThat(job.number("errors/0/row")).isEqualTo(5);
        assertThat(Uploads.column(uploads.result(job), "Phone")).startsWith("09876543210", "09876543211");
    }

    @Test
    void aFileWithNoHeaderIsRefused() {
        Answer job = uploads.run(plainJobs, Map.of(), "Asha,09876543210\nRavi,09876543211\n");

        assertThat(job.text("problem/code")).isEqualTo("bad_header");
        assertThat(job.text("problem/detail")).contains("no header").doesNotContain("Asha");
    }

    @Test
    void aWorkbooksHiddenRowsAndNotesAreWarnedOf() throws IOException {
        byte[] file = workbook(row("", "Name", "", "Phone")
                + row("", "Asha", "x", "09876543210", "", "call first")
                + row(" hidden=\"1\"", "Ravi", "y", "09876543211"));

        Answer job = uploads.run(plainJobs, Map.of(), file);

        assertThat(job.number("created")).isEqualTo(2);
        assertThat(job.warnings()).containsExactly("hidden_rows", "cells_ignored");
        assertThat(job.text("warnings/0/detail")).contains("1 hidden or filtered row");
    }

    @Test
    void eachRowLeadsToItsCellsHyperlink() throws IOException {
        byte[] file = Files.readAllBytes(SharedData.file("files/hyperlinks.xlsx"));

        Answer job = uploads.run(uploads.campaign() + "/jobs", Map.of(), file);

        assertThat(destinations(job)).containsExactly("https://example.com/offer/1", "https://example.com/offer/2");
    }

    @Test
    void anImportFollowsHyperlinksAndSaysWhatEachColumnIsFor() throws IOException {
        String link = "<c t=\"str\"><f>HYPERLINK(\"https://shop.example/tea\",\"Open\")</f><v>Open</v></c></row>";
        byte[] file = workbook(row("", "Owner", "Keyword", "Long URL")
                + row(" hidden=\"1\"", "Asha", "from-a-formula").replace("</row>", link));

        Answer job = uploads.run("/v1/imports", Map.of(), file);

        assertThat(destinations(job)).containsExactly("https://shop.example/tea");
        assertThat(job.warnings()).containsExactly("hidden_rows");
        assertThat(job.field("columns").findValuesAsText("use")).containsExactly("null", "code", "destination");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "windows-1252"})
    void anAccentAfterManyPlainRowsIsKept(Charset charset) {
        byte[] file = ("name\n" + "Al\n".repeat(5000) + "Zoë\n").getBytes(charset);

        Answer job = uploads.run(plainJobs, Map.of("dryRun", true), file);

        assertThat(Uploads.column(uploads.result(job), "name")).hasSize(5001).endsWith("Zoë");
    }

    private List<String> destinations(Answer job) {
        return Uploads.column(uploads.result(job), "short_url").stream()
                .map(url -> waypost.tap(url).location())
                .toList();
    }

    private static String row(String attributes, String... cells) {
        StringBuilder row = new StringBuilder("<row" + attributes + ">");
        for (String cell : cells) {
            row.append("<c t=\"inlineStr\"><is><t>").append(cell).append("</t></is></c>");
        }
        return row + "</row>";
    }

    private static byte[] workbook(String rows) throws IOException {
        Map<String, String> parts = Map.of(
                "xl/workbook.xml",
                "<workbook xmlns:r=\"r\"><sheets><sheet name=\"List\" r:id=\"a\"/></sheets></workbook>",
                "xl/_rels/workbook.xml.rels",
                "<Relationships><Relationship Id=\"a\" Type=\"x/worksheet\" Target=\"list.xml\"/></Relationships>",
                "xl/list.xml",
                "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
