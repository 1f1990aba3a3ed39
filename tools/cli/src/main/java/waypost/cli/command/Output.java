package waypost.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import waypost.cli.client.Exit;
import waypost.cli.client.Failure;
import waypost.cli.terminal.Details;
import waypost.cli.terminal.Table;
import waypost.cli.terminal.Terminal;

/**
 * Prints a result as JSON or for people. Either way, its warnings go to standard error.
 *
 * @param told warnings that have been printed already
 */
public record Output(Terminal terminal, boolean json, List<String> told) {
    public Output(Terminal terminal, boolean json) {
        this(terminal, json, List.of());
    }

    /** The sentences of an answer's warnings. */
    public static List<String> warningsOf(JsonNode answer) {
        return answer.path("warnings").findValuesAsText("detail");
    }

    public static boolean warnsOf(JsonNode answer, String code) {
        return answer.path("warnings").findValuesAsText("code").contains(code);
    }

    public void warn(JsonNode answer) {
        warningsOf(answer).stream().filter(detail -> !told.contains(detail)).forEach(terminal::warn);
    }

    /** For the result of a change whose preview's warnings have been printed. */
    public Output after(JsonNode preview) {
        return new Output(terminal, json, warningsOf(preview));
    }

    public void print(JsonNode result, Runnable forPeople) {
        if (json) {
            terminal.say(result.toString());
        } else {
            forPeople.run();
        }
        warn(result);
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
        if (warnsOf(thing, "key_not_shown")) {
            throw new Failure(
                    Exit.UNAVAILABLE, "key_not_shown", "The key was made, but the answer that held it was lost.");
        }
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
