package waypost.bulk.sheet;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A text's lines, however they end, in bounded memory. Lines can be given back and read again. */
final class Lines {
    private final Reader text;
    private final char[] buffer = new char[16 * 1024];
    private final Deque<String> givenBack = new ArrayDeque<>();
    private final StringBuilder line = new StringBuilder();
    private int position;
    private int end;
    private boolean afterReturn;

    Lines(Reader text) {
        this.text = text;
    }

    /** Null at the end. An overlong line is cut to one character more than {@link Row#MAX_CHARS}. */
    @Nullable
    String next() throws IOException {
        if (!givenBack.isEmpty()) {
            return givenBack.pop();
        }
        line.setLength(0);
        while (position < end || fill()) {
            if (afterReturn) {
                afterReturn = false;
                position += buffer[position] == '\n' ? 1 : 0;
            }
            int start = position;
            while (position < end && buffer[position] != '\n' && buffer[position] != '\r') {
                position++;
            }
            line.append(buffer, start, Math.min(position - start, Row.MAX_CHARS + 1 - line.length()));
            if (position < end) {
                afterReturn = buffer[position++] == '\r';
                return line.toString();
            }
        }
        return line.isEmpty() ? null : line.toString();
    }

    void giveBack(List<String> lines) {
        lines.reversed().forEach(givenBack::push);
    }

    private boolean fill() throws IOException {
        position = 0;
        end = text.read(buffer);
        return end > 0;
    }
}
