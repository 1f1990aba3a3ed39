package waypost.bulk.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import waypost.management.job.Finding;
import waypost.management.text.LooseName;

/** Builds files and reads them back. */
final class Samples {
    private Samples() {}

    static List<Row> rows(byte[] file) {
        return rows(file, Upload.Hints.NONE);
    }

    /** The header is the row with a {@code customer_id} column. */
    static List<Row> rows(byte[] file, Upload.Hints hints) {
        List<Row> rows = new ArrayList<>();
        try (Upload upload = new Upload(() -> new ByteArrayInputStream(file), file.length, hints)) {
            Sheet sheet = upload.read(cells -> cells.stream().map(LooseName::of).anyMatch("customerid"::equals));
            sheet.forEach(row -> {
                assertThat(row.cells()).hasSameSizeAs(sheet.columns());
                rows.add(row);
            });
        }
        return rows;
    }

    record Reading(List<String> columns, List<Row> rows, Map<Finding, Long> findings) {}

    /** With no name to know the header by. */
    static Reading read(byte[] file) {
        return read(file, _ -> {});
    }

    static Reading read(byte[] file, Consumer<Sheet> prepare) {
        try (Upload upload = new Upload(() -> new ByteArrayInputStream(file), file.length, Upload.Hints.NONE)) {
            Sheet sheet = upload.read(_ -> false);
            prepare.accept(sheet);
            List<Row> rows = new ArrayList<>();
            sheet.forEach(rows::add);
            return new Reading(sheet.columns(), rows, sheet.findings());
        }
    }

    static List<Row> rows(String text) {
        return rows(text.getBytes(UTF_8));
    }

    static byte[] gzip(byte[] content) {
        return gzip(content, 1);
    }

    static byte[] gzip(byte[] content, int times) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            for (int i = 0; i < times; i++) {
                out.write(content);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static byte[] zip(Map<String, String> files) {
        return zip(files, UTF_8);
    }

    static byte[] zip(Map<String, String> files, Charset charset) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> file : new TreeMap<>(files).entrySet()) {
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setTime(0);
                out.putNextEntry(entry);
                out.write(file.getValue().getBytes(charset));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /**
     * The parts of a workbook whose sheets, {@code Tab1} and so on, hold these {@code <row>}s. Style 1 is a date, 2 a
     * date and time, and 3 pads a number to 11 digits.
     */
    static Map<String, String> workbook(String sharedStrings, String... sheets) {
        Map<String, String> parts = new HashMap<>();
        StringBuilder tabs = new StringBuilder();
        StringBuilder relations = new StringBuilder("""
                <Relationship Id="s" Type="x/sharedStrings" Target="sharedStrings.xml"/>
                <Relationship Id="t" Type="x/styles" Target="/xl/styles.xml"/>""");
        for (int i = 1; i <= sheets.length; i++) {
            tabs.append("<sheet name=\"Tab#\" r:id=\"r#\"/>".replace("#", "" + i));
            relations.append(
                    "<Relationship Id=\"r#\" Type=\"x/worksheet\" Target=\"sheet#.xml\"/>".replace("#", "" + i));
            parts.put("xl/sheet" + i + ".xml", "<worksheet><sheetData>" + sheets[i - 1] + "</sheetData></worksheet>");
        }
        parts.put("xl/workbook.xml", "<workbook xmlns:r=\"r\"><workbookPr/><sheets>" + tabs + "</sheets></workbook>");
        parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + relations + "</Relationships>");
        parts.put("xl/sharedStrings.xml", "<sst>" + sharedStrings + "</sst>");
        parts.put("xl/styles.xml", """
                <styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd/mm/yyyy\\ hh:mm"/>
                <numFmt numFmtId="165" formatCode="00000000000"/></numFmts>
                <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
                <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>
                </styleSheet>""");
        return parts;
    }

    static String textRow(String... cells) {
        return Arrays.stream(cells)
                .map(cell -> "<c t=\"inlineStr\"><is><t>" + cell + "</t></is></c>")
                .collect(Collectors.joining("", "<row>", "</row>"));
    }
}
