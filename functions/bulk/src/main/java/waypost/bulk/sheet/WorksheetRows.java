package waypost.bulk.sheet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.management.job.Finding;

/** The rows of one sheet of an xlsx workbook. A formula gives the value that it had when the file was saved. */
final class WorksheetRows implements RowSource {
    private final Worksheet sheet;
    private final Xml xml;
    private final long lastSkipped;
    private final @Nullable LinkedColumn linked;
    private long number;
    private long hiddenRows;

    WorksheetRows(Worksheet sheet, long lastSkipped, @Nullable LinkedColumn linked) throws IOException {
        this.sheet = sheet;
        this.xml = sheet.parts().open(sheet.part());
        this.lastSkipped = lastSkipped;
        this.linked = linked;
    }

    /** The same rows from the first on, with a column's links in place of its texts. */
    WorksheetRows againWithLinks(int column) throws IOException {
        return sheet.rowsBelow(lastSkipped, column);
    }

    @Override
    public @Nullable Row next() throws IOException {
        while (xml.seek("row")) {
            number = Math.max(number + 1, wholeNumber(xml.attribute("r")));
            // A filter hides rows in the same way.
            String flag = xml.attribute("hidden");
            boolean hidden = flag.equals("1") || flag.equals("true");
            Row row = linked == null ? row() : linked.follow(row());
            if (number > lastSkipped && !row.isBlank()) {
                hiddenRows += hidden ? 1 : 0;
                return row;
            }
        }
        return null;
    }

    @Override
    public Map<Finding, Long> findings() {
        return Map.of(Finding.HIDDEN_ROW, hiddenRows, Finding.LINK_DIFFERS, linked == null ? 0 : linked.differing());
    }

    private Row row() throws IOException {
        List<String> cells = new ArrayList<>();
        long column = -1;
        long chars = 0;
        boolean tooLarge = false;
        while (xml.seek("c", "row")) {
            String reference = xml.attribute("r");
            column = reference.isEmpty() ? column + 1 : columnOf(reference);
            String value = Cells.tidy(value(column));
            chars += value.length();
            tooLarge |= chars > Row.MAX_CHARS || (column >= Row.MAX_CELLS && !value.isEmpty());
            if (!value.isEmpty() && !tooLarge) {
                cells.addAll(Collections.nCopies(Math.max(0, (int) column + 1 - cells.size()), ""));
                cells.set((int) column, value);
            }
        }
        // One shared text can fill any number of cells, and a far column implies empty ones.
        sheet.parts().allowance().spend(chars + cells.size());
        return tooLarge ? Row.tooLarge(number) : new Row(number, cells, null);
    }

    private String value(long column) throws IOException {
        String type = xml.attribute("t");
        int style = wholeNumber(xml.attribute("s"));
        String stored = "";
        for (String name = xml.nextWithin("c"); name != null; name = xml.nextWithin("c")) {
            if (name.equals("v")) {
                stored = xml.text();
            } else if (name.equals("is")) {
                stored = xml.richText();
            } else if (name.equals("f") && linked != null && linked.column() == column) {
                linked.noteFormula(number, xml.attribute("si"), xml.text());
            }
        }
        if (stored.isEmpty()) {
            return "";
        }
        return switch (type) {
            case "s" -> sheet.strings().get(wholeNumber(stored.strip()));
            case "b" -> stored.equals("1") ? "TRUE" : "FALSE";
            case "", "n" -> sheet.styles().spell(stored, style);
            default -> stored;
        };
    }

    /** Column A is 0. */
    static int columnOf(String reference) throws IOException {
        int column = 0;
        for (int i = 0;
                i < Math.min(reference.length(), 4) && reference.charAt(i) >= 'A' && reference.charAt(i) <= 'Z';
                i++) {
            column = column * 26 + reference.charAt(i) - 'A' + 1;
        }
        if (column == 0) {
            throw new IOException("a cell has no column");
        }
        return column - 1;
    }

    private static int wholeNumber(String text) throws IOException {
        try {
            return text.isEmpty() ? 0 : Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new IOException("a row, style or text has a bad number", e);
        }
    }
}
