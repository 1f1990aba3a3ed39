package waypost.cli.command;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import waypost.cli.client.Fields;

/** The option that empties fields in an edit. */
public final class Clear {
    /** Maps a repeatable option, whose name is singular, to the field that it fills. */
    private static final Map<String, String> PLURALS =
            Map.of("tag", "tags", "rule", "rules", "value", "values", "segment", "segments");

    private static final Pattern HYPHENATED = Pattern.compile("-([a-z])");

    @Option(
            names = "--clear",
            paramLabel = "FIELD",
            split = ",",
            description = "Fields to empty, named as their options or as in the API.")
    private @Nullable List<String> names;

    /** The merge patch of the changes and of what is cleared. */
    public Fields with(Fields changes) {
        if (names != null) {
            names.forEach(name -> changes.clear(field(name)));
        }
        return changes;
    }

    private static String field(String option) {
        return HYPHENATED
                .matcher(PLURALS.getOrDefault(option, option))
                .replaceAll(found -> found.group(1).toUpperCase(Locale.ROOT));
    }
}
