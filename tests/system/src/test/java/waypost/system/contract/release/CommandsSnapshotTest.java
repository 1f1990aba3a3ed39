package waypost.system.contract.release;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.release.ReleasedFiles.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import waypost.cli.Main;
import waypost.cli.command.Session;
import waypost.system.support.release.InventoryChanges;
import waypost.system.support.release.Mutation;
import waypost.system.support.release.ReleasedFiles;

/** A script that was written for the released command line keeps working. */
class CommandsSnapshotTest {
    private static final JsonNode RELEASED = ReleasedFiles.json("commands.json");

    @Test
    void noCommandFlagOrParameterIsLostOrNarrowed() {
        assertThat(InventoryChanges.between(RELEASED, inventory())).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /waypost links create                    |                    | waypost links create is lost
            /waypost links create/--alias            |                    | --alias is lost
            /waypost links create/-h                 |                    | -h is lost
            /waypost links create/parameter 0        |                    | parameter 0 is lost
            /waypost links create/--alias/required   | true               | --alias had required null and has true
            /waypost links create/--new              | {"required": true} | --new is new and required
            /waypost links create/--alias/values     | ["a"]              | --alias had values null
            /waypost links create/--alias/excludes   | ["--title"]        | --alias had excludes null
            /waypost links create/--tag/repeatable   |                    | --tag had repeatable true
            /waypost links create/--json/min         | 1                  | --json had min 0 and has 1
            /waypost serve/--port/max                | 0                  | --port had max 1 and has 0
            /waypost serve/--port/default            | "80"               | --port had default "8080"
            """)
    void aBreakingChangeIsFound(String pointer, String json, String change) throws IOException {
        assertThat(InventoryChanges.between(RELEASED, Mutation.of(RELEASED, pointer, json)))
                .singleElement()
                .asString()
                .contains(change);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /waypost new                           | {"--new": {"required": true}}
            /waypost links create/--new            | {"min": 1, "max": 1}
            /waypost links create/--alias/excludes | ["--new"]
            /waypost serve/--port/min              | 0
            """)
    void anAdditionIsAllowed(String pointer, String json) throws IOException {
        assertThat(InventoryChanges.between(RELEASED, Mutation.of(RELEASED, pointer, json)))
                .isEmpty();
    }

    private static JsonNode inventory() {
        ObjectNode commands = JSON.createObjectNode();
        add(commands, "waypost", Main.withEveryCommand(Session.ofProcess()));
        return commands;
    }

    /** A command or a flag is listed under each of its names, so a lost alias is a lost entry. */
    private static void add(ObjectNode commands, String words, CommandLine command) {
        ObjectNode entries = commands.putObject(words);
        for (ArgSpec argument : command.getCommandSpec().args()) {
            names(argument).forEach(name -> entries.set(name, facts(argument)));
        }
        command.getSubcommands().forEach((name, subcommand) -> add(commands, words + " " + name, subcommand));
    }

    private static Stream<String> names(ArgSpec argument) {
        return argument instanceof OptionSpec option
                ? Stream.of(option.names())
                : Stream.of(
                        "parameter " + ((PositionalParamSpec) argument).index().min());
    }

    /** {@code min} and {@code max} count the values that follow a flag. */
    private static ObjectNode facts(ArgSpec argument) {
        ObjectNode facts = JSON.createObjectNode()
                .put("min", argument.arity().min())
                .put("max", argument.arity().max());
        // Picocli calls every alternative of a choice required, though a user gives one at most.
        boolean isAlternative = argument.group() != null && argument.group().exclusive();
        if (argument.required() && !isAlternative) {
            facts.put("required", true);
        }
        if (argument.isMultiValue()) {
            facts.put("repeatable", true);
        }
        if (!argument.splitRegex().isEmpty()) {
            facts.put("separator", argument.splitRegex());
        }
        if (argument instanceof OptionSpec option && option.negatable()) {
            facts.put("negatable", true);
        }
        Object initial = argument.initialValue();
        if (argument.defaultValue() != null) {
            facts.put("default", argument.defaultValue());
        } else if (!argument.required() && (initial instanceof String || initial instanceof Number)) {
            facts.put("default", initial.toString());
        }
        if (argument.completionCandidates() != null) {
            ArrayNode values = facts.putArray("values");
            argument.completionCandidates().forEach(values::add);
        }
        if (isAlternative) {
            ArrayNode excluded = facts.putArray("excludes");
            argument.group().args().stream()
                    .filter(other -> !other.equals(argument))
                    .flatMap(CommandsSnapshotTest::names)
                    .forEach(excluded::add);
        }
        return facts;
    }
}
