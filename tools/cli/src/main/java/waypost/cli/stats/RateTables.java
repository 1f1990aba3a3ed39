package waypost.cli.stats;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import waypost.cli.terminal.Table;
import waypost.cli.terminal.Terminal;
import waypost.cli.terminal.Text;
import waypost.cli.terminal.Wording;

/** The parts of a campaign's report that are about its recipients. */
record RateTables(Terminal terminal) {
    void overall(JsonNode report) {
        if (report.hasNonNull("clickRate")) {
            terminal.say(sentence(report));
        }
    }

    void groups(JsonNode groups, String heading) {
        List<JsonNode> rows = groups.valueStream()
                .<JsonNode>map(group -> group.<ObjectNode>deepCopy()
                        .put(heading, group.path("key").asText())
                        .put("95% interval", interval(group.path("confidenceInterval"))))
                .toList();
        new Table(terminal, List.of(heading, "recipients", "clicks", "tapped", "clickRate", "95% interval"))
                .print(rows);
    }

    /** @param withVariants false if the report's groups have shown them */
    void test(JsonNode report, boolean withVariants) {
        JsonNode test = report.path("test");
        if (!test.isObject()) {
            return;
        }
        if (withVariants) {
            terminal.say("");
            terminal.heading("A/B test");
            groups(test.path("variants"), "variant");
        }
        terminal.say(Text.safe(test.path("verdict").asText()));
    }

    void sends(JsonNode report) {
        if (report.path("sends").isEmpty()) {
            return;
        }
        terminal.say("");
        terminal.heading("Sends");
        new Table(terminal, List.of("name", "recipients", "tapped", "clickRate", "added"))
                .print(report.path("sends").valueStream().toList());
        if (report.path("allSends").hasNonNull("clickRate")) {
            terminal.say("Over all sends, " + sentence(report.path("allSends")));
        }
    }

    private static String sentence(JsonNode figures) {
        return "%s of %s tapped: a click rate of %s."
                .formatted(
                        Text.number(figures.path("tapped").asLong()),
                        Text.count(figures.path("recipients").asLong(), "recipient"),
                        Wording.percent(figures.path("clickRate").asDouble()));
    }

    private static String interval(JsonNode bounds) {
        return bounds.isObject()
                ? Wording.percent(bounds.path("low").asDouble()) + " to "
                        + Wording.percent(bounds.path("high").asDouble())
                : "";
    }
}
