package waypost.cli.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One thing, a field on each line. */
public final class Details {
    /** Small objects that would be hard to read on one line. Metadata never is split, so its names stay as they are. */
    private static final Set<String> IN_LINES = Set.of("preview", "app");

    private record Line(String label, String value) {}

    private Details() {}

    public static void print(Terminal terminal, JsonNode thing) {
        List<Line> lines = linesOf(thing, "");
        int width =
                lines.stream().mapToInt(line -> Text.width(line.label())).max().orElse(0);
        lines.forEach(line -> terminal.say((Text.padded(line.label(), width + 2) + line.value()).stripTrailing()));
    }

    private static List<Line> linesOf(JsonNode thing, String indent) {
        List<Line> lines = new ArrayList<>();
        thing.forEachEntry((field, value) -> {
            String label = indent + Wording.label(field);
            if (value.isObject() && !field.equals("metadata") && (value.size() > 5 || IN_LINES.contains(field))) {
                lines.add(new Line(label, ""));
                lines.addAll(linesOf(value, indent + "  "));
            } else if (value.isArray() && value.path(0).isObject()) {
                for (int i = 0; i < value.size(); i++) {
                    lines.add(new Line(i == 0 ? label : "", Wording.value(field, value.get(i))));
                }
            } else if (!Wording.value(field, value).isEmpty()) {
                lines.add(new Line(label, Wording.value(field, value)));
            }
        });
        return lines;
    }
}
