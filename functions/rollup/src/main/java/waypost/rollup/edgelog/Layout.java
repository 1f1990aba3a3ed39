package waypost.rollup.edgelog;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The columns of a log, in order. */
final class Layout {
    private static final List<Field> FIELDS = List.of(Field.values());

    private final List<String> names;
    private final int[] columns;
    private final int requiredWidth;

    Layout(List<String> names) {
        this.names = names;
        List<String> lowerCase =
                names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
        this.columns =
                FIELDS.stream().mapToInt(field -> field.columnIn(lowerCase)).toArray();
        int width = names.size();
        while (width > 0 && lowerCase.get(width - 1).endsWith("-log-data")) {
            width--;
        }
        this.requiredWidth = width;
    }

    List<String> names() {
        return names;
    }

    /** The edge functions' own fields may be missing from the end. Any other width means that columns have shifted. */
    boolean fits(int width) {
        return width >= requiredWidth && width <= names.size();
    }

    /** A field's text, still encoded; null where the log has no such column, or a dash. */
    @SuppressWarnings("EnumOrdinal") // An EnumMap would box every column number, on the hottest path there is.
    @Nullable
    String valueOf(Field field, String[] cells) {
        int column = columns[field.ordinal()];
        return column < 0 || column >= cells.length || cells[column].isEmpty() || cells[column].equals("-")
                ? null
                : cells[column];
    }
}
