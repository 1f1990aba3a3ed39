package waypost.cli.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import waypost.cli.terminal.Text;

/** What an edit did, or would do, in sentences. */
record EditSummary(JsonNode job) {
    private static final int MAX_VALUE_LENGTH = 80;

    List<String> lines() {
        boolean dryRun = job.path("dryRun").asBoolean();
        long failed = job.path("failed").asLong();
        List<String> lines = new ArrayList<>();
        lines.add((dryRun ? "Dry run: would change " : "Changed ")
                + Text.number(job.path("changed").asLong()) + " of "
                + Text.count(job.path("rows").asLong(), "link") + ", with "
                + (failed == 0 ? "no errors." : "errors in " + Text.count(failed, "row") + ".")
                + (job.path("state").asText().equals("cancelled") ? " It skipped those that it had not begun." : ""));
        if (dryRun) {
            job.path("changes")
                    .forEach(change -> lines.add("  %s %s: %s -> %s"
                            .formatted(
                                    change.path("subject").asText(),
                                    change.path("field").asText(),
                                    value(change.path("before")),
                                    value(change.path("after")))));
        }
        return lines;
    }

    List<String> nextSteps() {
        return job.path("changed").asLong() == 0
                ? List.of()
                : List.of("To make these changes: waypost jobs run "
                        + job.path("id").asText());
    }

    private static String value(JsonNode value) {
        String text = value.asText();
        if (text.codePointCount(0, text.length()) > MAX_VALUE_LENGTH) {
            return text.substring(0, text.offsetByCodePoints(0, MAX_VALUE_LENGTH)) + "...";
        }
        return text.isEmpty() ? "(none)" : text;
    }
}
