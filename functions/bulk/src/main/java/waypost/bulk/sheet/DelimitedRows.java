package waypost.bulk.sheet;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * CSV and its relatives. A CSV library either stops at a stray quote or lets it swallow the rows that follow; here it
 * costs its own row, and reading goes on at the next line.
 */
final class DelimitedRows implements RowSource {
    private static final int MAX_LINES_PER_ROW = 500;
    private static final int MAX_REREAD_LINES = 5_000_000;

    private final Lines lines;
    private final char delimiter;
    private final List<String> laterLines = new ArrayList<>();
    private long number;
    private long rereadLines;
    private String line = "";
    private int position;
    private int rowChars;

    DelimitedRows(Reader text, char delimiter) {
        this.lines = new Lines(text);
        this.delimiter = delimiter;
    }

    @Override
    public @Nullable Row next() throws IOException {
        for (String first = lines.next(); first != null; first = lines.next()) {
            if (++number > 2L * Sheet.MAX_ROWS) {
                throw Refusals.tooManyRows();
            }
            Row row = first.length() > Row.MAX_CHARS ? Row.tooLarge(number) : parse(first);
            if (!row.isBlank()) {
                return row;
            }
        }
        return null;
    }

    private Row parse(String first) throws IOException {
        laterLines.clear();
        line = first;
        position = 0;
        rowChars = first.length();
        List<String> cells = new ArrayList<>();
        while (position <= line.length()) {
            skipSpaces();
            String cell = isAt('"') ? quoted() : plain();
            if (cell == null) {
                return strayQuote(first);
            }
            cells.add(Cells.tidy(cell));
            position++;
        }
        Row row = new Row(number, cells, null);
        return row.span() > Row.MAX_CELLS ? Row.tooLarge(number) : row;
    }

    private String plain() {
        int start = position;
        int next = line.indexOf(delimiter, start);
        position = next < 0 ? line.length() : next;
        return line.substring(start, position);
    }

    /** Null unless the quote closes where a cell can end. */
    private @Nullable String quoted() throws IOException {
        StringBuilder cell = new StringBuilder();
        position++;
        while (true) {
            int quote = line.indexOf('"', position);
            if (quote < 0) {
                cell.append(line, position, line.length()).append('\n');
                if (!continueOnNextLine()) {
                    return null;
                }
                continue;
            }
            cell.append(line, position, quote);
            position = quote + 1;
            if (!isAt('"')) {
                skipSpaces();
                return position == line.length() || isAt(delimiter) ? cell.toString() : null;
            }
            cell.append('"');
            position++;
        }
    }

    private boolean continueOnNextLine() throws IOException {
        String next = lines.next();
        if (next == null) {
            return false;
        }
        laterLines.add(next);
        line = next;
        position = 0;
        rowChars += next.length() + 1;
        return rowChars <= Row.MAX_CHARS && laterLines.size() < MAX_LINES_PER_ROW;
    }

    private Row strayQuote(String first) {
        // Without a bound, a file in which every line opens a quote would be read hundreds of times over.
        rereadLines += laterLines.size();
        if (rereadLines > MAX_REREAD_LINES) {
            throw Refusals.unreadable("Too many quotes are never closed, such as the one in row " + number + ".");
        }
        lines.giveBack(laterLines);
        return new Row(
                number,
                List.of(first),
                "a quoted cell is not closed where it should end; inside quotes, write a quote twice");
    }

    private boolean isAt(char c) {
        return position < line.length() && line.charAt(position) == c;
    }

    private void skipSpaces() {
        while (isAt(' ')) {
            position++;
        }
    }
}
