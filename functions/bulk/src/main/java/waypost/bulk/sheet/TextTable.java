package waypost.bulk.sheet;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** Finds the delimiter and header of a text. */
final class TextTable {
    private static final int HEAD_CHARS = 4 * Row.MAX_CHARS;

    private enum Delimiter {
        COMMA(','),
        SEMICOLON(';'),
        TAB('\t'),
        BAR('|');

        final char sign;

        Delimiter(char sign) {
            this.sign = sign;
        }
    }

    private TextTable() {}

    static Sheet read(Reader text, Charset charset, Predicate<List<String>> isHeader) throws IOException {
        Delimiter delimiter = likeliest(peek(text, HEAD_CHARS), isHeader);
        RowSource rows = new DelimitedRows(text, delimiter.sign);
        List<Row> top = rows.take(Header.ROWS_SEARCHED);
        Header header = Header.find(top, isHeader)
                .orElseThrow(() -> top.isEmpty()
                        ? Refusals.empty()
                        : Refusals.badHeader(
                                "No header can be read: " + top.getFirst().fault() + "."));
        return new Sheet(
                header,
                header.below(),
                rows,
                charset.name() + " text, " + delimiter.name().toLowerCase(Locale.ROOT) + "-separated");
    }

    static String peek(Reader text, int chars) throws IOException {
        char[] head = new char[chars];
        text.mark(chars);
        int count = Math.max(text.read(head), 0);
        for (int more; count < chars && (more = text.read(head, count, chars - count)) > 0; ) {
            count += more;
        }
        text.reset();
        return new String(head, 0, count);
    }

    private static Delimiter likeliest(String head, Predicate<List<String>> isHeader) throws IOException {
        Delimiter likeliest = Delimiter.COMMA;
        Header best = null;
        for (Delimiter delimiter : Delimiter.values()) {
            List<Row> top = new DelimitedRows(new StringReader(head), delimiter.sign).take(Header.ROWS_SEARCHED);
            Header header = Header.find(top, isHeader).orElse(null);
            if (header != null && (best == null || Header.LIKELIHOOD.compare(header, best) > 0)) {
                best = header;
                likeliest = delimiter;
            }
        }
        return likeliest;
    }
}
