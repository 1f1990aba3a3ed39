package waypost.bulk.sheet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.management.job.Finding;

/** An xlsx file, and the choice of its one sheet that holds the rows. */
final class Workbook {
    static final String MAIN_PART = "xl/workbook.xml";

    private static final int MAX_SHEETS = 255;
    private static final int MAX_PARTS = 10_000;
    private static final int MAX_NAME_CHARS = 255;

    private record Tab(String name, String part, boolean hidden) {}

    private final Parts parts;
    private final List<Tab> tabs = new ArrayList<>();
    private final DiskTexts strings;
    private final NumberStyles styles;

    /** A part that is named and absent does no harm until a cell needs it. */
    Workbook(Parts parts) throws IOException {
        this.parts = parts;
        Map<String, String> paths = relatedParts();
        boolean from1904 = false;
        Xml main = parts.open(MAIN_PART);
        for (String name = main.nextWithin(""); name != null; name = main.nextWithin("")) {
            if (name.equals("workbookPr")) {
                from1904 |= main.attribute("date1904").matches("1|true");
            } else if (name.equals("sheet")) {
                tabs.add(new Tab(
                        Cells.excerpt(main.attribute("name")),
                        paths.getOrDefault(main.attribute("id"), ""),
                        main.attribute("state").matches("hidden|veryHidden")));
            }
            if (tabs.size() > MAX_SHEETS) {
                throw Problem.tooLarge("A workbook holds at most 255 sheets.");
            }
        }
        String stringsPart = paths.getOrDefault("sharedStrings", "");
        strings = new DiskTexts(parts.scratch(), texts -> {
            if (parts.has(stringsPart)) {
                for (Xml part = parts.open(stringsPart); part.seek("si"); ) {
                    texts.add(part.richText());
                }
            }
        });
        String stylesPart = paths.getOrDefault("styles", "");
        styles = parts.has(stylesPart)
                ? new NumberStyles(parts.open(stylesPart), from1904)
                : new NumberStyles(!stylesPart.isEmpty());
    }

    Sheet sheet(@Nullable String wanted, Predicate<List<String>> isHeader) throws IOException {
        Tab tab = wanted == null ? onlyFitting(isHeader) : named(wanted);
        Header header = headerOf(tab, isHeader).orElseThrow(Refusals::empty);
        RowSource rows = worksheet(tab).rowsBelow(header.row().number());
        Sheet sheet = new Sheet(header, rows.take(Header.ROWS_SEARCHED), rows, "xlsx, sheet " + tab.name());
        if (wanted == null) {
            sheet.count(
                    Finding.MISSING_SHEET, tabs.stream().filter(this::isLost).count());
        }
        return sheet;
    }

    private Tab named(String wanted) {
        String name = Cells.excerpt(wanted).strip();
        return tabs.stream()
                .filter(tab -> tab.name().strip().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> sheetNeeded("The workbook has no sheet called “" + name + "”.", tabs));
    }

    /** Taking the first of several would silently drop the others' rows. */
    private Tab onlyFitting(Predicate<List<String>> isHeader) throws IOException {
        List<Tab> oneRow = new ArrayList<>();
        List<Tab> filled = new ArrayList<>();
        List<Tab> fitting = new ArrayList<>();
        for (Tab tab : tabs) {
            if (!tab.hidden() && !isLost(tab)) {
                headerOf(tab, isHeader)
                        .ifPresent(header ->
                                (header.below().isEmpty() ? oneRow : header.expected() ? fitting : filled).add(tab));
            }
        }
        List<Tab> candidates = fitting.isEmpty() ? filled : fitting;
        if (candidates.size() > 1) {
            throw sheetNeeded("A job reads one sheet with rows.", candidates);
        } else if (candidates.isEmpty() && tabs.stream().anyMatch(this::isLost)) {
            throw Parts.missing();
        } else if (candidates.isEmpty() && oneRow.size() != 1) {
            throw Refusals.empty();
        }
        return (candidates.isEmpty() ? oneRow : candidates).getFirst();
    }

    private static Problem sheetNeeded(String cause, List<Tab> choices) {
        return Problem.of(
                422,
                "sheet_needed",
                "%s Name one of %s as the sheet, among the options."
                        .formatted(cause, choices.stream().map(Tab::name).toList()));
    }

    private boolean isLost(Tab tab) {
        return !tab.hidden() && !parts.has(tab.part());
    }

    private Optional<Header> headerOf(Tab tab, Predicate<List<String>> isHeader) throws IOException {
        return Header.find(worksheet(tab).rowsBelow(0).take(Header.ROWS_SEARCHED), isHeader);
    }

    private Worksheet worksheet(Tab tab) {
        return new Worksheet(parts, tab.part(), strings, styles);
    }

    /** The paths of the workbook's parts, each by its id and by its type. */
    private Map<String, String> relatedParts() throws IOException {
        Map<String, String> paths = new HashMap<>();
        Xml relations = parts.open(Parts.relationsOf(MAIN_PART));
        while (relations.seek("Relationship")) {
            String id = relations.attribute("Id");
            String type = relations.attribute("Type");
            String target = relations.attribute("Target");
            if (paths.size() > MAX_PARTS
                    || Math.max(id.length(), Math.max(type.length(), target.length())) > MAX_NAME_CHARS) {
                throw new IOException("its list of parts is too long");
            }
            String path = target.startsWith("/") ? target.substring(1) : "xl/" + target;
            paths.put(id, path);
            paths.put(type.substring(type.lastIndexOf('/') + 1), path);
        }
        return paths;
    }
}
