package waypost.rollup;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.SharedHosts;
import waypost.rollup.edgelog.EdgeLine;
import waypost.rollup.edgelog.LineReader;
import waypost.rollup.edgelog.Reading;

/** Lines that are read together and written together: one delivery from the stream, or one part of a file. */
final class LogBatch {
    private final SharedHosts sharedHosts;
    private final LineReader reader;
    private final List<TapLine> taps = new ArrayList<>();
    private final StringBuilder unreadable = new StringBuilder();
    private String lastHeader = "";
    private int lines;
    private int unreadableLines;

    LogBatch(SharedHosts sharedHosts, LineReader reader) {
        this.sharedHosts = sharedHosts;
        this.reader = reader;
    }

    void add(String text, @Nullable String sequence) {
        switch (reader.read(text)) {
            case Reading.Read(EdgeLine line) -> {
                lines++;
                TapLine.of(line, sequence, sharedHosts).ifPresent(taps::add);
            }
            case Reading.Unreadable(String line, String reason) -> {
                lines++;
                unreadableLines++;
                if (!lastHeader.equals(reader.header())) {
                    lastHeader = reader.header();
                    unreadable.append(lastHeader).append('\n');
                }
                unreadable.append("# ").append(reason).append('\n').append(line).append('\n');
            }
            case Reading.Nothing() -> {}
        }
    }

    List<TapLine> taps() {
        return taps;
    }

    int lines() {
        return lines;
    }

    int unreadableLines() {
        return unreadableLines;
    }

    /** The unreadable lines as a log of their own, each under a comment with the cause, so that it can be replayed. */
    CharSequence unreadable() {
        return unreadable;
    }
}
