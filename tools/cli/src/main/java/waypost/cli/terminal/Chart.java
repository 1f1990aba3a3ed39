package waypost.cli.terminal;

import java.util.List;
import java.util.stream.LongStream;

/** Small charts of block characters. */
public final class Chart {
    public record Point(String label, long value) {}

    private static final String EIGHTHS_ACROSS = " ▏▎▍▌▋▊▉█";
    private static final String EIGHTHS_UP = " ▁▂▃▄▅▆▇█";
    private static final int HEIGHT = 8;
    private static final int MAX_COLUMNS = 100;
    private static final int PIPE_COLUMNS = 80;

    private final Terminal terminal;
    private final int columns;

    public Chart(Terminal terminal) {
        this.terminal = terminal;
        this.columns =
                Math.min(MAX_COLUMNS, terminal.screen().map(Screen::columns).orElse(PIPE_COLUMNS));
    }

    /** A labelled bar for each point. */
    public void bars(List<Point> points) {
        long most = points.stream().mapToLong(Point::value).max().orElse(0);
        int longestLabel = points.stream()
                .mapToInt(point -> Text.width(Text.safe(point.label())))
                .max()
                .orElse(0);
        int labelWidth = Math.min(longestLabel, columns / 3);
        int valueWidth = Text.number(most).length();
        int room = Math.max(1, columns - labelWidth - valueWidth - 5);
        for (Point point : points) {
            int eighths = eighths(point.value(), most, room);
            terminal.say(String.join(
                            "  ",
                            Text.padded(Text.cut(Text.safe(point.label()), labelWidth), labelWidth),
                            Text.toRight(Text.number(point.value()), valueWidth),
                            "█".repeat(eighths / 8) + EIGHTHS_ACROSS.charAt(eighths % 8))
                    .stripTrailing());
        }
    }

    /** Columns from left to right. Where there are more points than fit, each column sums several. */
    public void columns(List<Point> points, String unit) {
        int room = columns
                - Text.number(points.stream().mapToLong(Point::value).sum()).length()
                - 3;
        int perColumn = Math.ceilDiv(points.size(), room);
        long[] sums = new long[Math.ceilDiv(points.size(), perColumn)];
        for (int i = 0; i < points.size(); i++) {
            sums[i / perColumn] += points.get(i).value();
        }
        long most = LongStream.of(sums).max().orElse(0);
        int margin = Text.number(most).length();
        int thickness = room / sums.length;
        for (int row = HEIGHT - 1; row >= 0; row--) {
            StringBuilder line =
                    new StringBuilder(Text.toRight(row == HEIGHT - 1 ? Text.number(most) : "", margin)).append(" │");
            for (long sum : sums) {
                line.repeat(EIGHTHS_UP.charAt(Math.clamp(eighths(sum, most, HEIGHT) - 8L * row, 0, 8)), thickness);
            }
            terminal.say(line.toString().stripTrailing());
        }
        int length = sums.length * thickness;
        String first = points.getFirst().label();
        String indent = " ".repeat(margin + 2);
        terminal.say(Text.toRight("0", margin) + " └" + "─".repeat(length));
        terminal.say(indent + first + "  " + Text.toRight(points.getLast().label(), length - first.length() - 2));
        terminal.say(indent + "Each column is " + Text.count(perColumn, unit) + ".");
    }

    /** Rounded up, so that one click among a million still shows. */
    private static int eighths(long value, long most, int cells) {
        return most == 0 ? 0 : (int) Math.ceilDiv(value * cells * 8, most);
    }
}
