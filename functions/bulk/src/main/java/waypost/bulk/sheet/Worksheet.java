package waypost.bulk.sheet;

import java.io.IOException;

/** One sheet of a workbook, which can be read more than once. */
record Worksheet(Parts parts, String part, DiskTexts strings, NumberStyles styles) {
    /** The rows after the one with this number. */
    WorksheetRows rowsBelow(long row) throws IOException {
        return new WorksheetRows(this, row, null);
    }

    WorksheetRows rowsBelow(long row, int linkedColumn) throws IOException {
        Hyperlinks hyperlinks = new Hyperlinks(parts.withNewAllowance(), part, linkedColumn);
        return new WorksheetRows(this, row, new LinkedColumn(linkedColumn, hyperlinks));
    }
}
