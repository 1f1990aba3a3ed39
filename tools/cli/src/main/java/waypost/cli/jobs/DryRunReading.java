package waypost.cli.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** How a dry run read its file, and what to do next, in lines. */
record DryRunReading(JsonNode job) {
    List<String> lines() {
        List<String> lines = new ArrayList<>();
        if (!job.path("columns").isEmpty()) {
            lines.add("Columns:");
            job.path("columns")
                    .forEach(column -> lines.add(
                            "  " + nameOf(column) + ": " + column.path("use").asText("not used")));
        }
        if (!job.path("sample").isEmpty()) {
            lines.add("First rows:");
            job.path("sample").forEach(row -> lines.add("  " + describe(row)));
        }
        return lines;
    }

    List<String> nextSteps() {
        if (job.hasNonNull("runId")) {
            return List.of("It has been run, as " + job.path("runId").asText() + ".");
        } else if (job.hasNonNull("filesDeletedAt")) {
            return List.of();
        } else if (job.path("type").asText().equals("edit")) {
            return new EditSummary(job).nextSteps();
        }
        String run = "waypost jobs run " + job.path("id").asText();
        List<String> lines = new ArrayList<>();
        if (job.hasNonNull("proposedKey")) {
            String key = job.path("proposedKey").asText();
            lines.add(
                    "The column " + key
                            + " would suit as the key, so that each person keeps one link from any file. To set it and check again:");
            lines.add("  waypost campaigns edit " + job.path("campaignId").asText() + " --key-column "
                    + JobWatch.forShell(key));
            lines.add("  " + run + " --dry-run");
        }
        if (job.path("wouldCreate").asLong() + job.path("reused").asLong() > 0) {
            lines.add("To make the links: " + run);
        }
        if (job.path("warnings").findValuesAsText("code").contains("domain_needed")) {
            lines.add("To check it again for a branded domain: " + run + " --dry-run --domain HOST");
        }
        return lines;
    }

    private static String nameOf(JsonNode column) {
        String name = column.path("name").asText();
        return name.isEmpty() ? "(no name)" : name;
    }

    private static String describe(JsonNode row) {
        String values = row.path("values").properties().stream()
                .map(cell -> cell.getKey() + "=" + cell.getValue().asText())
                .collect(Collectors.joining(", "));
        String variant =
                row.hasNonNull("variant") ? " (variant " + row.path("variant").asText() + ")" : "";
        String outcome = row.hasNonNull("destination") ? row.path("destination").asText() + variant : "no link";
        return ("Row " + row.path("row").asLong() + ": " + values).strip() + " -> " + outcome;
    }
}
