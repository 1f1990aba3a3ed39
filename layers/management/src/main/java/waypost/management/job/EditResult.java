package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import waypost.management.api.SchemaName;

/** The columns of an edit's result: the link, its outcome, and each field that may change, as it was and as it is. */
public final class EditResult {
    private static final String EARLIER = "earlier_";
    private static final String NEW = "new_";
    private static final int FIRST_FIELD = 2;
    private static final int SAMPLE_SIZE = 10;

    /** One field of one link, as the result has it. */
    @SchemaName("JobChange")
    public record Change(
            @JsonPropertyDescription("The short link, or a campaign's id")
            String subject,

            String field,

            @JsonPropertyDescription("Text, JSON for a list or an object, or empty for none")
            String before,

            String after) {}

    /** Named as in a link's view. */
    private final List<String> fields;

    public EditResult(List<String> fields) {
        this.fields = fields;
    }

    public static EditResult of(Job job) {
        return new EditResult(job.requirePlan().layout().changeable());
    }

    public List<String> fields() {
        return fields;
    }

    public List<String> header() {
        List<String> header = new ArrayList<>(List.of("short_url", "outcome"));
        for (String field : fields) {
            String name = field.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
            header.addAll(List.of(EARLIER + name, NEW + name));
        }
        return header;
    }

    /** For a row that was refused or never begun. */
    public List<String> skipped(String subject) {
        return cells(subject, "skipped", MissingNode.getInstance(), MissingNode.getInstance());
    }

    /** {@code before} and {@code after} are views. */
    public List<String> cells(String subject, String outcome, JsonNode before, JsonNode after) {
        List<String> cells = new ArrayList<>(List.of(subject, outcome));
        fields.forEach(field -> cells.addAll(List.of(text(before.path(field)), text(after.path(field)))));
        return cells;
    }

    /** The first values that differ. */
    List<Change> sample(List<RowResult> rows) {
        return rows.stream()
                .map(RowResult::cells)
                .flatMap(cells -> IntStream.range(0, fields.size())
                        .mapToObj(i -> new Change(
                                cells.getFirst(),
                                fields.get(i),
                                cells.get(FIRST_FIELD + 2 * i),
                                cells.get(FIRST_FIELD + 2 * i + 1))))
                .filter(change -> !change.before().equals(change.after()))
                .limit(SAMPLE_SIZE)
                .toList();
    }

    private static String text(JsonNode value) {
        if (value.isContainerNode()) {
            return value.isEmpty() ? "" : value.toString();
        }
        return value.asText("");
    }
}
