package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import waypost.cli.Main;
import waypost.cli.command.Session;
import waypost.management.webhook.EventType;
import waypost.system.support.cli.Bash;
import waypost.system.support.cli.Shell;

/** What the command says before it calls anything. */
class HelpTest {
    private static final String UNUSED_URL = "http://127.0.0.1:9";

    static Stream<Named<CommandSpec>> commands() {
        return family(Main.withEveryCommand(Session.ofProcess()).getCommandSpec())
                .map(command -> Named.of(command.qualifiedName(), command));
    }

    private static Stream<CommandSpec> family(CommandSpec command) {
        return Stream.concat(
                Stream.of(command),
                command.subcommands().values().stream().flatMap(child -> family(child.getCommandSpec())));
    }

    @Test
    void everyCommandAndOptionIsDescribed() {
        assertThat(commands().map(Named::getPayload)).allSatisfy(command -> {
            assertThat(command.usageMessage().description())
                    .as(command.qualifiedName())
                    .isNotEmpty();
            assertThat(command.args())
                    .allSatisfy(option -> assertThat(option.description())
                            .as(command.qualifiedName() + " " + option)
                            .isNotEmpty());
        });
    }

    @Test
    void everyExampleInTheHelpParses() {
        List<String> examples = commands()
                .flatMap(command -> String.join(
                                "\n", command.getPayload().usageMessage().footer())
                        .replace("\\\n", " ")
                        .lines())
                .filter(line -> line.startsWith("  waypost "))
                .toList();
        CommandLine parser = Main.withEveryCommand(Session.ofProcess());

        assertThat(examples).hasSizeGreaterThan(30).allSatisfy(example -> {
            String[] words = Pattern.compile("'[^']*'|\"[^\"]*\"|\\S+")
                    .matcher(example.replaceFirst(" > .*", ""))
                    .results()
                    .skip(1)
                    .map(word -> word.group().replaceAll("^['\"]|['\"]$", ""))
                    .toArray(String[]::new);
            assertThat(parser.parseArgs(words).unmatched()).as(example).isEmpty();
        });
    }

    @Test
    void theHelpNamesEveryWebhookEvent() {
        String help = Shell.at("", "").ok("webhooks add --help").out().replaceAll("\\s", "");

        assertThat(EventType.values())
                .filteredOn(event -> event != EventType.PING)
                .allSatisfy(event -> assertThat(help).contains(event.text()));
    }

    @Test
    void missingSettingsAreNamed() {
        assertThat(new Shell(Map.of(), Clock.systemUTC())
                        .run("links list")
                        .expect(2)
                        .err())
                .contains("WAYPOST_URL is not set", "WAYPOST_KEY");
        assertThat(Shell.at(UNUSED_URL, " ").run("links list").expect(3).err())
                .contains("WAYPOST_KEY is not set", "credentials.json");
        assertThat(Shell.at("localhost:8080", "key").run("links list").expect(2).err())
                .contains("http://localhost:8080");
        assertThat(Shell.at(UNUSED_URL, "top\nsecret")
                        .run("links list")
                        .expect(3)
                        .err())
                .doesNotContain("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lnks                                               | Did you mean links
            links                                              | deactivate
            links create                                       | Say where the link leads
            links list --limit 0                               | from 1 up
            links show ..                                      | is not an id
            links edit sale                                    | Say what to change
            links edit sale --title T --clear title            | both set and cleared
            links edit sale --tag sms --clear tag              | both set and cleared
            links create https://a.example --expires-at 31/01  | is not a time
            links create https://a.example --rule https://b    | conditions and then a destination
            links create https://a.example --split a           | a name, a weight and a destination
            campaigns import absent.csv --name N               | --destination
            campaigns import absent.csv --campaign C           | no such file
            campaigns import . --campaign C                    | is a folder
            campaigns import - --campaign C                    | is empty
            campaigns import pom.xml --campaign C --out no/x   | Cannot write no/x
            campaigns import pom.xml --campaign C --out pom.xml| would replace
            stats --compare                                    | needs --from
            stats --top --breakdowns city                      | takes no --breakdowns
            stats sale --domain a.example --domain b.example   | takes one --domain
            shares create sale --tag sms                       | Name one thing
            stats --tz Mars                                    | IANA
            api GET //other.example/v1/me                      | starts with /v1/
            """)
    void aMistakeIsExplainedBeforeAnythingIsSent(String line, String advice) {
        Shell.Run run = Shell.at(UNUSED_URL, "key").run(line).expect(2);

        assertThat(run.err()).contains(advice).doesNotContain("Exception");
        assertThat(run.out()).isEmpty();
    }

    @Test
    void bashCompletesCommandsAndOptions(@TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("completion"), Shell.at("", "").ok("completion").out());

        String offered = new Bash(folder).run("""
                source completion
                offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"; _complete_waypost || true; echo "${COMPREPLY[*]}"; }
                set +e
                offer waypost camp
                offer waypost campaigns import --dr
                """);

        assertThat(offered.lines()).contains("campaigns", "--dry-run");
    }
}
