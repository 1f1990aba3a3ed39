package waypost.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import waypost.cli.terminal.Details;
import waypost.cli.terminal.Table;
import waypost.cli.terminal.Terminal;

/** Prints a result as JSON or for people. Either way, its warnings go to standard error. */
public record Output(Terminal terminal, boolean json) {
    public void print(JsonNode result, Runnable forPeople) {
        if (json) {
            terminal.say(result.toString());
        } else {
            forPeople.run();
        }
        result.path("warnings")
                .forEach(warning ->
                        terminal.note("Warning: " + warning.path("detail").asText()));
    }

    /** Every field that has a value. */
    public void show(JsonNode thing) {
        print(thing, () -> Details.print(terminal, withoutWarnings(thing)));
    }

    public void done(JsonNode result, String sentence) {
        print(result, () -> terminal.say(sentence));
    }

    /** Such as "Diwali is deactivated." */
    public void state(JsonNode thing, String nameField) {
        done(
                thing,
                thing.path(nameField).asText() + " is " + thing.path("state").asText() + ".");
    }

    /** For an answer that holds a key or a secret. */
    public void showOnce(JsonNode thing, String secret) {
        show(thing);
        if (!json) {
            terminal.note("");
            terminal.note("Keep the " + secret + " now: it is not shown again.");
        }
    }

    public void table(JsonNode items, String... fields) {
        new Table(terminal, List.of(fields)).print(items.valueStream().toList());
    }

    private static JsonNode withoutWarnings(JsonNode thing) {
        return thing instanceof ObjectNode fields ? fields.deepCopy().without("warnings") : thing;
    }
}
