package waypost.cli.terminal;

/** An error of several lines, such as a query's with carets under the fault. */
public final class ErrorLines {
    private ErrorLines() {}

    public static String[] of(String message) {
        String[] given = message.split("\r?\n");
        String[] shown = new String[given.length];
        for (int i = 0; i < given.length; i++) {
            int indent = given[i].indexOf('^');
            shown[i] = i > 0 && given[i].matches(" *+\\^++")
                    ? " ".repeat(Text.width(shown(before(given[i - 1], indent)))) + given[i].substring(indent)
                    : shown(given[i]);
        }
        return shown;
    }

    /** What lies left of a column. DuckDB gives tabs and other controls no width, but they are shown with some. */
    private static String before(String line, int column) {
        int end = 0;
        for (int used = 0; end < line.length(); end = line.offsetByCodePoints(end, 1)) {
            used += Text.width(Character.toString(line.codePointAt(end)));
            if (used > column) {
                break;
            }
        }
        return line.substring(0, end);
    }

    private static String shown(String line) {
        return Text.safe(line.replace('\t', ' '));
    }
}
