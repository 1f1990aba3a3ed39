package waypost.bulk.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;

/** An xlsx file, and the choice of its one sheet that holds the rows. */
final class Workbook {
    static final String MAIN_PART = "xl/workbook.xml";

    private static final int MAX_SHEETS = 255;
    private static final int MAX_PARTS = 10_000;
    private static final int MAX_NAME_CHARS = 255;

    private record Tab(String name, String part, boolean hidden) {}

    private final ZipFile zip;
    private final UnpackLimit allowance;
    private final Scratch scratch;
    private final List<Tab> tabs = new ArrayList<>();
    private final SharedStrings strings;
    private final NumberStyles styles;

    Workbook(ZipFile zip, UnpackLimit allowance, Scratch scratch) throws IOException {
        this.zip = zip;
        this.allowance = allowance;
        this.scratch = scratch;
        Map<String, String> parts = relatedParts();
        boolean from1904 = false;
        Xml main = open(MAIN_PART);
        for (String name = main.nextWithin(""); name != null; name = main.nextWithin("")) {
            if (name.equals("workbookPr")) {
                from1904 |= main.attribute("date1904").matches("1|true");
            } else if (name.equals("sheet")) {
                tabs.add(new Tab(
                        Cells.excerpt(main.attribute("name")),
                        parts.getOrDefault(main.attribute("id"), ""),
                        main.attribute("state").matches("hidden|veryHidden")));
            }
            if (tabs.size() > MAX_SHEETS) {
                throw Problem.tooLarge("A workbook holds at most 255 sheets.");
            }
        }
        strings = new SharedStrings(openIfNamed(parts.get("sharedStrings")), scratch);
        styles = new NumberStyles(openIfNamed(parts.get("styles")), from1904);
    }

    /** The named sheet, or the only one that fits. Taking the first of several would silently drop the others' rows. */
    Sheet sheet(@Nullable String wanted, Predicate<List<String>> isHeader) throws IOException {
        List<Tab> filled = new ArrayList<>();
        List<Tab> fitting = new ArrayList<>();
        for (Tab tab : tabs) {
            if (wanted == null ? !tab.hidden() : tab.name().equalsIgnoreCase(wanted)) {
                Header.find(rows(tab).take(Header.ROWS_SEARCHED), isHeader)
                        .filter(header -> !header.below().isEmpty())
                        .ifPresent(header -> (header.expected() ? fitting : filled).add(tab));
            }
        }
        List<Tab> candidates = fitting.isEmpty() ? filled : fitting;
        if (candidates.isEmpty() && wanted == null) {
            throw Refusals.empty();
        } else if (candidates.size() != 1) {
            throw Problem.of(
                    422,
                    "sheet_needed",
                    "A job reads one sheet with rows. Name one of %s as the sheet, among the options."
                            .formatted((candidates.isEmpty() ? tabs : candidates)
                                    .stream().map(Tab::name).toList()));
        }
        RowSource rows = rows(candidates.getFirst());
        Header header = Header.find(rows.take(Header.ROWS_SEARCHED), isHeader).orElseThrow();
        return new Sheet(header, rows, "xlsx, sheet " + candidates.getFirst().name());
    }

    private RowSource rows(Tab tab) throws IOException {
        return new WorksheetRows(open(tab.part()), strings, styles, allowance);
    }

    /** The paths of the workbook's parts, each by its id and by its type. */
    private Map<String, String> relatedParts() throws IOException {
        Map<String, String> parts = new HashMap<>();
        Xml relations = open("xl/_rels/workbook.xml.rels");
        while (relations.seek("Relationship")) {
            String id = relations.attribute("Id");
            String type = relations.attribute("Type");
            String target = relations.attribute("Target");
            if (parts.size() > MAX_PARTS
                    || Math.max(id.length(), Math.max(type.length(), target.length())) > MAX_NAME_CHARS) {
                throw new IOException("its list of parts is too long");
            }
            String path = target.startsWith("/") ? target.substring(1) : "xl/" + target;
            parts.put(id, path);
            parts.put(type.substring(type.lastIndexOf('/') + 1), path);
        }
        return parts;
    }

    private Xml openIfNamed(@Nullable String part) throws IOException {
        return part == null ? new Xml(new ByteArrayInputStream("<none/>".getBytes(UTF_8))) : open(part);
    }

    private Xml open(String part) throws IOException {
        ZipEntry entry = zip.getEntry(part);
        if (entry == null) {
            throw new IOException("a part of the workbook is missing");
        }
        return new Xml(allowance.meter(scratch.hold(CheckedEntry.open(zip, entry))));
    }
}
